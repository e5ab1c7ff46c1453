use super::draft::draft_of;
use super::fingerprint::{fingerprint, hash};
use super::*;
use crate::view::Audience::{Gm, Players};

fn files(files: &[(&str, &str)]) -> Files {
    files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Records a file of the GM's site, as a build does before it writes anything.
fn announce(folder: &Path, path: &str, hash: String) {
    let mut record = BuildRecord::read(folder).unwrap();
    let written = record.files.entry(path.into()).or_default();
    written.add_target("html");
    written.add_hash(&hash);
    record.save(folder).unwrap();
}

#[test]
fn a_file_stays_while_any_target_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path();
    let site = files(&[("a.html", "a"), ("art/x.png", "x")]);
    write(out, Gm, &[("html", site), ("markdown", files(&[("art/x.png", "x")]))]).unwrap();
    write(out, Gm, &[("html", files(&[]))]).unwrap();
    assert!(!out.join("a.html").exists() && out.join("art/x.png").exists());
    write(out, Gm, &[("markdown", files(&[]))]).unwrap();
    assert!(!out.join("art").exists());
}

#[test]
fn a_build_that_stopped_halfway_is_finished_by_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path();
    write(out, Gm, &[("html", files(&[("a", "old"), ("b", "old")]))]).unwrap();
    announce(out, "a", fingerprint(b"new"));
    announce(out, "b", fingerprint(b"new"));
    fs::write(out.join("a"), "new").unwrap();
    fs::write(draft_of(&out.join("b")), "ne").unwrap();

    write(out, Gm, &[("html", files(&[("a", "newer"), ("b", "newer")]))]).unwrap();
    assert_eq!(fs::read(out.join("a")).unwrap(), b"newer");
    assert_eq!(fs::read(out.join("b")).unwrap(), b"newer");
    assert_eq!(names(out), [record::NAME, "a", "b"]);
}

#[test]
fn players_get_nothing_of_a_build_for_the_gm_that_stopped_halfway() {
    let site = files(&[("index", "public"), ("item/cup", "public")]);
    for (target, wanted, left) in
        [("html", site.clone(), &["index", "item"][..]), ("json", files(&[]), &[])]
    {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path();
        write(out, Players, &[("html", site.clone())]).unwrap();
        for path in ["index", "item/cup", "table/plots"] {
            announce(out, path, fingerprint(b"secret"));
        }
        fs::write(out.join("index"), "secret").unwrap();
        fs::write(draft_of(&out.join("item/cup")), "sec").unwrap();
        fs::write(draft_of(&out.join(record::NAME)), "sec").unwrap();
        fs::create_dir(draft_of(&out.join("table"))).unwrap();
        fs::write(draft_of(&out.join("table")).join("plots"), "secret").unwrap();

        write(out, Players, &[(target, wanted)]).unwrap();
        assert_eq!(names(out)[1..], *left);
        assert!(!fs::read_to_string(out.join(record::NAME)).unwrap().contains("plots"));
        if target == "html" {
            assert_eq!(names(&out.join("item")), ["cup"]);
            assert_eq!(fs::read(out.join("index")).unwrap(), b"public");
        }
    }
}

#[test]
fn builds_at_the_same_time_lose_track_of_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let site =
                (0..20).map(|page| (format!("{number}/{page}"), b"secret".to_vec())).collect();
            scope.spawn(move || write(out, Gm, &[("html", site)]).unwrap());
        }
    });
    write(out, Players, &[("html", files(&[]))]).unwrap();
    assert_eq!(names(out), [record::NAME]);
}

#[test]
fn a_changed_page_of_the_gm_stops_every_build_for_players() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path();
    write(out, Gm, &[("html", files(&[("plots", "secret")]))]).unwrap();
    fs::write(out.join("plots"), "secret, and more").unwrap();
    assert!(write(out, Players, &[("html", files(&[]))]).is_err());
    write(out, Gm, &[("html", files(&[]))]).unwrap();
    assert!(write(out, Players, &[("html", files(&[]))]).is_err());
    fs::remove_file(out.join("plots")).unwrap();
    write(out, Players, &[("html", files(&[]))]).unwrap();
}

#[test]
fn a_file_whose_line_endings_changed_is_still_ours() {
    const UNIX: &str = "a\nb\n";
    const WINDOWS: &str = "a\r\nb\r\n";
    const MIXED: &str = "a\r\nb\n";
    for (recorded, now) in [
        (fingerprint(MIXED.as_bytes()), UNIX),
        (fingerprint(MIXED.as_bytes()), WINDOWS),
        (hash(UNIX.as_bytes()), WINDOWS),
        (hash(WINDOWS.as_bytes()), UNIX),
        (hash(MIXED.as_bytes()), MIXED),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path();
        for path in ["kept", "stale"] {
            announce(out, path, recorded.clone());
            fs::write(out.join(path), now).unwrap();
        }
        write(out, Gm, &[("html", files(&[("kept", "new")]))]).unwrap();
        assert_eq!(names(out), [record::NAME, "kept"]);
    }
}
