//! The language server, over stdio and in Neovim. In a text, `§` is the cursor.

use std::collections::HashMap;
use std::fs;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};
use url::Url;

use crate::support::{Folder, has_tool, manifest, path_with_glogc, project};

struct Editor {
    folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    /// By URI.
    diagnostics: Value,
    /// By the path in the URI, as real editors keep them.
    by_path: HashMap<PathBuf, Value>,
}

impl Editor {
    fn start(folder: Folder) -> Self {
        let mut command = folder.command(&["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self {
            folder,
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
            diagnostics: json!({}),
            by_path: HashMap::new(),
        };
        editor.request("initialize", json!({ "rootUri": "file:///[a b]", "capabilities": {} }));
        editor.notify("initialized", json!({}));
        editor
    }

    fn send(&mut self, message: Value) {
        let message: Message = serde_json::from_value(message).unwrap();
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// The result, or else the error.
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "id": 1, "method": method, "params": params }));
        loop {
            let message = json!(Message::read(&mut self.output).unwrap().unwrap());
            if message["id"] == 1 {
                return message.get("error").unwrap_or(&message["result"]).clone();
            }
            if let Some(uri) = message["params"]["uri"].as_str() {
                let list = &message["params"]["diagnostics"];
                self.diagnostics[uri] = list.clone();
                self.by_path.insert(path_of(uri), list.clone());
            }
        }
    }

    /// Says `exit`, and gives the server's exit code.
    fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path(name)).unwrap().into()
    }

    /// Changes a file to `marked`, and asks about the place of the cursor.
    fn ask(&mut self, method: &str, name: &str, marked: &str, mut params: Value) -> Value {
        let uri = self.uri(name);
        let change = json!({
            "textDocument": { "uri": uri, "version": 1 },
            "contentChanges": [{ "text": marked.replace('§', "") }],
        });
        self.notify("textDocument/didChange", change);

        let position = cursor_in(marked);
        params["textDocument"] = json!({ "uri": uri });
        params["range"] = json!({ "start": position, "end": position });
        params["position"] = position;
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Sends a notification about a file, and waits until it has been dealt with.
    fn tell(&mut self, method: &str, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "toml", "version": 1, "text": text });
        self.notify(&format!("textDocument/{method}"), json!({ "textDocument": document }));
        let params = json!({ "textDocument": { "uri": uri }, "position": cursor_in("") });
        self.request("textDocument/hover", params);
    }

    /// How many diagnostics the editor shows for a file.
    fn count(&self, name: &str) -> usize {
        self.by_path.get(&self.folder.path(name)).map_or(0, |list| list.as_array().unwrap().len())
    }

    fn marked(&self, name: &str, words: &str) -> String {
        self.folder.read(name).replacen(&words.replace('§', ""), words, 1)
    }

    fn hover_text(&mut self, name: &str, marked: &str) -> String {
        self.ask("hover", name, marked, json!({}))["contents"]["value"].to_string()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let is_running = self.server.try_wait().unwrap().is_none();
        if is_running && !std::thread::panicking() {
            self.request("shutdown", Value::Null);
            assert_eq!(self.exit(), Some(0));
        }
    }
}

fn path_of(uri: &str) -> PathBuf {
    Url::parse(uri).unwrap().to_file_path().unwrap()
}

/// The position of the cursor, or else of the end.
fn cursor_in(marked: &str) -> Value {
    let before = marked.split('§').next().unwrap();
    let last_line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": last_line.encode_utf16().count() })
}

/// Makes a workspace edit on disk. Each of its edits must be within one line.
fn apply(workspace_edit: &Value) {
    for (uri, edits) in workspace_edit["changes"].as_object().unwrap() {
        let path = path_of(uri);
        let text = fs::read_to_string(&path).unwrap();
        let mut lines: Vec<_> = text.split('\n').map(String::from).collect();

        let mut edits: Vec<lsp_types::TextEdit> = serde_json::from_value(edits.clone()).unwrap();
        edits.sort_by_key(|edit| edit.range.start);
        for edit in edits.iter().rev() {
            let lsp_types::Range { start, end } = edit.range;
            let columns = start.character as usize..end.character as usize;
            lines[start.line as usize].replace_range(columns, &edit.new_text);
        }
        fs::write(path, lines.join("\n")).unwrap();
    }
}

#[test]
fn unsaved_text_is_checked_with_its_whole_pack() {
    let mut editor = Editor::start(Folder::sample());
    let things = editor.folder.read("things.toml");
    let wand = "[item.driftwood-wand]\nname = \"Driftwood Wand\"";
    editor.ask("hover", "things.toml", &things.replace(wand, "[item.x]\nname = \"X\""), json!({}));
    assert_eq!(editor.diagnostics[editor.uri("dcc.toml")][0]["code"], "unknown-reference");
    editor.ask("hover", "things.toml", &things, json!({}));
    assert_eq!(editor.diagnostics[editor.uri("dcc.toml")], json!([]));

    let fixes = editor.ask(
        "codeAction",
        "né w.toml",
        "[item]\nx = { name = \"😀\", pri§se = 1 }",
        json!({ "context": { "diagnostics": [] } }),
    );
    let range =
        json!({ "start": { "line": 1, "character": 19 }, "end": { "line": 1, "character": 24 } });
    assert_eq!(
        fixes[0]["edit"]["changes"][editor.uri("né w.toml")],
        json!([{ "range": range, "newText": "price" }])
    );
}

#[test]
fn after_shutdown_only_exit_is_heeded() {
    let mut editor = Editor::start(Folder::sample());
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.tell("didOpen", &editor.uri("oar.toml"), MISSPELLED);
    for method in ["textDocument/hover", "shutdown", "initialize"] {
        assert_eq!(editor.request(method, json!({}))["code"], ErrorCode::InvalidRequest as i32);
    }
    assert_eq!(editor.diagnostics, json!({}));
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    assert_eq!(Editor::start(Folder::new()).exit(), Some(1));
}

#[test]
fn malformed_params_do_not_end_the_server() {
    let mut editor = Editor::start(Folder::sample());
    let document = json!({ "uri": editor.uri("things.toml") });
    let bad_position = json!({ "textDocument": document, "position": { "line": -1 } });
    for params in [Value::Null, json!([1]), json!({ "textDocument": { "uri": 7 } }), bad_position] {
        editor.notify("textDocument/didOpen", params.clone());
        editor.notify("textDocument/didChange", params.clone());
        let answer = editor.request("textDocument/hover", params);
        assert_eq!(answer["code"], ErrorCode::InvalidParams as i32, "{answer}");
    }
    editor.tell("didOpen", &editor.uri("oar.toml"), MISSPELLED);
    assert_eq!(editor.count("oar.toml"), 1);
}

const MISSPELLED: &str = "[item.oar]\nname = \"Oar\"\nprise = 1";

#[test]
fn diagnostics_outlast_any_spelling_of_a_uri() {
    for (name, spellings) in [
        ("a&b (1).toml", ["a&b%20(1).toml", "a%26b%20%281%29.toml", "%61%26b%20(1).toml"]),
        ("[old]+.toml", ["[old]+.toml", "%5Bold%5D%2B.toml", "%5bold%5d%2b.toml"]),
        ("épée.toml", ["épée.toml", "%C3%A9p%C3%A9e.toml", "%c3%a9p%c3%a9e.toml"]),
    ] {
        let mut editor = Editor::start(Folder::sample());
        editor.folder.write(name, MISSPELLED);
        editor.tell("didOpen", &editor.uri("things.toml"), &editor.folder.read("things.toml"));
        assert_eq!(editor.count(name), 1, "{name}");
        for spelling in spellings {
            let uri = editor.uri("") + spelling;
            editor.tell("didOpen", &uri, MISSPELLED);
            assert_eq!(editor.count(name), 1, "opened {spelling}");
            assert_eq!(editor.diagnostics[&uri][0]["code"], "unknown-key");
            editor.tell("didClose", &uri, "");
            assert_eq!(editor.count(name), 1, "closed {spelling}");
        }
        editor.tell("didOpen", &editor.uri(name), "");
        let mut lists = editor.diagnostics.as_object().unwrap().values();
        assert!(lists.all(|list| *list == json!([])), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_pack_may_be_opened_through_a_link() {
    let manifest = manifest("boats", "");
    let mut editor = Editor::start(Folder::with(&[
        ("real/pack.toml", &manifest),
        ("real/oar.toml", MISSPELLED),
    ]));
    std::os::unix::fs::symlink("real", editor.folder.path("link")).unwrap();
    let counts =
        |editor: &Editor| ["link/oar.toml", "real/oar.toml"].map(|name| editor.count(name));

    editor.tell("didOpen", &editor.uri("link/pack.toml"), &manifest);
    assert_eq!(counts(&editor), [1, 0]);
    editor.tell("didOpen", &editor.uri("link/oar.toml"), MISSPELLED);
    editor.tell("didOpen", &editor.uri("real/oar.toml"), MISSPELLED);
    assert_eq!(counts(&editor), [1, 1]);
    editor.tell("didClose", &editor.uri("real/oar.toml"), "");
    assert_eq!(counts(&editor), [1, 0]);

    // An older version, as an editor shows it beside the file.
    editor.tell("didOpen", &editor.uri("link/oar.toml").replace("file://", "git:"), "");
    assert_eq!(counts(&editor), [1, 0]);
}

#[test]
fn other_toml_files_are_left_alone() {
    let mut editor = Editor::start(Folder::new());
    assert_eq!(
        editor.ask("completion", "Cargo.toml", "[package]\nname = \n§", json!({})),
        Value::Null
    );
    editor.ask("hover", "zap.toml", "[spell.zap]\nname = \"Zap\"", json!({}));
    assert_eq!(
        editor.diagnostics.as_object().unwrap().keys().collect::<Vec<_>>(),
        [&editor.uri("zap.toml")]
    );
}

#[test]
fn completion_knows_what_may_stand_there() {
    let mut editor = Editor::start(Folder::sample());
    for (text, wanted, unwanted) in [
        ("[sp§", "spell.", "race."),
        ("[spell.x]\nname = \"X\"\n§\nrange = \"\"", "target = ", "range = "),
        ("[spell.x]\nname = \"X\"\n§", "text = ", "name = "),
        ("[[class.x.f§", "features", "skills"),
        ("[[class.x.features]]\ntemplate = §", "\"delta\"", "delta"),
        ("[school.x]\nspells = [\n  \"sea-fret\", # one\n  \"§", "undertow", "dagger"),
        (
            "[school.x]\nspells = [\"a\"\n\
             equipment = [{ one_of = [{ count = 2, item = \"eel§\" }] }]",
            "eel-spear",
            "eel-road",
        ),
        ("[table.x]\nrows = [{ roll = 1, t§ }]", "then = ", "tags = "),
        ("[spell.x]\ntext = \"\"\"\nSee [[brine l§", "Brine Lash]]", "Undertow]]"),
        ("[spell.x]\ntext = \"For [s§] hours\"", "sum", "dice"),
        ("[spell.x]\ntext = '[system.ba§", "system.base_ac]", "sum]"),
    ] {
        let list = editor.ask("completion", "new.toml", text, json!({}));
        let items = list["items"].as_array().unwrap();
        let has = |typed: &str| items.iter().any(|item| item["textEdit"]["newText"] == typed);
        assert!(has(wanted) && !has(unwanted), "{text}: {list}");
    }
}

#[test]
fn completion_and_hover_know_a_declared_kind() {
    let mut editor = Editor::start(Folder::copy_of("tests/fixtures/shipyard"));
    for (text, wanted) in [
        ("[sh§", "ship."),
        ("[ship.x]\n§", "home_port = "),
        ("[ship.x]\nrig = §", "\"lateen\""),
        ("[ship.x]\nhome_port = \"§\"", "wrackmouth"),
        ("[spell.x]\n§", "knot = "),
    ] {
        let list = editor.ask("completion", "new.toml", text, json!({}));
        let items = list["items"].as_array().unwrap();
        assert!(items.iter().any(|item| item["textEdit"]["newText"] == wanted), "{text}: {list}");
    }
    assert!(editor.hover_text("new.toml", "[ship.x]\nhu§ll = 1").contains("How much harm"));

    // A declaration counts before it is saved.
    let declared = editor.folder.read("pack.toml") + "[kinds.reef]\n";
    editor.ask("hover", "new.toml", "[reef.teeth]\nname = 'The Teeth'", json!({}));
    assert_eq!(editor.count("new.toml"), 1);
    editor.ask("hover", "pack.toml", &declared, json!({}));
    assert_eq!(editor.count("new.toml"), 0);
}

#[test]
fn references_lead_to_their_entries_and_back() {
    let mut editor = Editor::start(Folder::sample());
    let reference = editor.marked("party.toml", "\"under§tow\"");
    let key = editor.marked("party.toml", "memo§rized");
    assert!(editor.hover_text("party.toml", &reference).contains("is dragged"));
    assert!(editor.hover_text("party.toml", &key).contains("held in memory"));

    let found = editor.ask("definition", "party.toml", &reference, json!({}));
    assert_eq!(found["uri"], editor.uri("tidecaller.toml"));
    assert_eq!(found["range"]["start"], json!({ "line": 31, "character": 7 }));

    // Two spell lists, a Mishap's link, one memory and four scrolls.
    let params = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask("references", "party.toml", &reference, params);
    assert_eq!(found.as_array().unwrap().len(), 8);
}

#[test]
fn a_rename_keeps_the_pack_whole() {
    for (file, words, new, expected) in [
        ("party.toml", "\"under§tow\"", "rip", "[[Undertow]] is cast"),
        ("tidecaller.toml", "[[Under§tow]]", "Low Blow", "[[Low Blow]] is cast"),
        ("folk.toml", "[class.mud§lark]", "égout", "[[class.\"égout\".features]]"),
    ] {
        let mut editor = Editor::start(Folder::sample());
        let marked = editor.marked(file, words);
        apply(&editor.ask("rename", file, &marked, json!({ "newName": new })));

        let folder = &editor.folder;
        folder.run(&["check", "--deny-warnings"]).exits(0);
        assert!((folder.read("tidecaller.toml") + &folder.read("folk.toml")).contains(expected));
        let old_id = if file == "folk.toml" { "mudlark" } else { "undertow" };
        assert!(!folder.read("party.toml").contains(old_id));
    }

    let mut editor = Editor::start(Folder::sample());
    for (words, why) in [("\"hum§an\"", "extends"), ("\"under§tow\"", "already")] {
        let marked = editor.marked("party.toml", words);
        let refusal = editor.ask("rename", "party.toml", &marked, json!({ "newName": "sea-fret" }));
        assert!(refusal["message"].as_str().unwrap().contains(why), "{refusal}");
    }
}

#[test]
fn half_typed_text_gets_an_answer() {
    let folder = Folder::with(&[("pack.toml", &manifest("half", "extends = []"))]);
    let mut editor = Editor::start(folder);
    let whole = "[class.\"é\"]\r\nequipment = [{ text = '''[[😀|x]] \\\n''', slots = \"1/3\" }]\n\
        [[class.\"é\".features]] # x\ntext = \"\\\"[sum]\"";
    for (at, _) in whole.char_indices() {
        let text = format!("{}§", &whole[..at]);
        assert!(editor.ask("completion", "a.toml", &text, json!({}))["items"].is_array());
        assert!(editor.ask("hover", "a.toml", &text, json!({}))["code"].is_null());
    }
}

#[test]
fn neovim_works_with_the_settings_in_the_manual() {
    if !has_tool("nvim") {
        return;
    }
    let folder = Folder::sample();
    let manual = fs::read_to_string(project("docs/editors.md")).unwrap();
    let (_, from_settings) = manual.split_once("```lua").unwrap();
    let (settings, _) = from_settings.split_once("```").unwrap();
    folder.write("init.lua", settings);

    let output = Command::new("nvim")
        .args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "party.toml", "-S"])
        .arg(project("tests/editor/neovim.vim"))
        .env("PATH", path_with_glogc())
        .current_dir(folder.path(""))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert_eq!(
        folder.read("seen.txt"),
        "there is no school called `tidecalle`\ntidecaller.toml\n",
        "{output:?}"
    );
}

fn pack_with_chapter() -> Folder {
    Folder::with(&[
        ("pack.toml", &manifest("wells", "")),
        (
            "a.toml",
            "[rule.well]\nname = 'The Well'\ntext_file = 'well.md'\n[item.pail]\nname = 'Pail'",
        ),
        ("well.md", "# The Well\r\n\r\nThe [[Pail]] fills [item.pail.slots] slot.\r\n"),
    ])
}

#[test]
fn a_text_file_is_checked_as_it_is_typed() {
    let mut editor = Editor::start(pack_with_chapter());
    let context = json!({ "context": { "diagnostics": [] } });
    let fixes = editor.ask("codeAction", "well.md", "\n😀 [[Dag§er]]", context);
    let uri = editor.uri("well.md");
    assert_eq!(editor.diagnostics[&uri][0]["code"], "broken-link");
    let start = &fixes[0]["edit"]["changes"][&uri][0]["range"]["start"];
    assert_eq!(*start, json!({ "line": 1, "character": 5 }));
    editor.tell("didClose", &uri, "");
    assert_eq!(editor.count("well.md"), 0);

    // A file that no entry names is not ours. One that is named need not have been saved.
    assert_eq!(editor.ask("completion", "new.md", "[[Dager]] [[§", json!({})), Value::Null);
    assert_eq!(editor.count("new.md"), 0);
    editor.ask("hover", "b.toml", "rule.b = { name = 'B', text_file = 'new.md' }", json!({}));
    assert_eq!((editor.count("b.toml"), editor.count("new.md")), (0, 1));
}

#[test]
fn a_text_file_has_completion_hover_and_definitions() {
    let mut editor = Editor::start(pack_with_chapter());
    let offered = editor.ask("completion", "well.md", "It's \"a\" = [[pai§", json!({}));
    let items = offered["items"].as_array().unwrap();
    assert!(items.iter().any(|item| item["textEdit"]["newText"] == "Pail]]"), "{offered}");
    assert_eq!(editor.ask("completion", "well.md", "na§", json!({}))["items"], json!([]));
    assert_eq!(editor.hover_text("well.md", "[rule.well]\nna§me = 1"), "null");

    let on_link = editor.marked("well.md", "[[Pa§il]]");
    assert!(editor.hover_text("well.md", &on_link).contains("Pail"));
    let definition = editor.ask("definition", "well.md", &on_link, json!({}));
    assert_eq!(definition["uri"], editor.uri("a.toml"));
    assert_eq!(definition["range"]["start"]["line"], 3);

    let on_path = editor.marked("a.toml", "well§.md");
    let definition = editor.ask("definition", "a.toml", &on_path, json!({}));
    assert_eq!(definition["uri"], editor.uri("well.md"));
}

#[test]
fn renaming_reaches_into_text_files() {
    let mut editor = Editor::start(pack_with_chapter());
    for (words, name) in [("[[Pa§il]]", "Tin Cup"), ("The W§ell", "The Pit")] {
        let marked = editor.marked("well.md", words);
        apply(&editor.ask("rename", "well.md", &marked, json!({ "newName": name })));
    }
    let renamed = "# The Pit\r\n\r\nThe [[Tin Cup]] fills [item.tin-cup.slots] slot.\r\n";
    assert_eq!(editor.folder.read("well.md"), renamed);
    assert!(editor.folder.read("a.toml").starts_with("[rule.the-pit]"));
    editor.folder.run(&["check", "--deny-warnings"]).exits(0);
}

#[test]
fn typing_in_a_large_pack_sees_what_has_changed_on_disk() {
    let folder = Folder::new();
    folder.write(".git/HEAD", "");
    folder.write("p/pack.toml", manifest("large", ""));
    for number in 0..60 {
        folder.write(
            &format!("p/items/{number}.toml"),
            format!("[item.i{number}]\nname = 'Item {number}'"),
        );
    }
    let text = "[rule.see]\nname = 'See'\ntext = 'Take [[item:i7]].'\n";
    folder.write("p/rule.toml", text);
    let mut editor = Editor::start(folder);
    editor.tell("didOpen", &editor.uri("p/rule.toml"), text);

    // No editor tells of these changes, and the system does so a moment after each.
    let type_until = |editor: &mut Editor, mistakes: usize| {
        for _ in 0..500 {
            editor.hover_text("p/rule.toml", text);
            if editor.count("p/rule.toml") == mistakes {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("the editor never came to show {mistakes}");
    };
    for _ in 0..3 {
        type_until(&mut editor, 0);
    }
    fs::remove_file(editor.folder.path("p/items/7.toml")).unwrap();
    type_until(&mut editor, 1);
    editor.folder.write("p/new/deeper/seven.toml", "[item.i7]\nname = 'Seven'");
    type_until(&mut editor, 0);
    editor.folder.write("p/new/deeper/seven.toml", "[item.other]\nname = 'Other'");
    type_until(&mut editor, 1);

    editor.folder.write("p/drafts/seven.toml", "[item.i7]\nname = 'Seven'");
    type_until(&mut editor, 0);
    editor.folder.write(".gitignore", "drafts");
    type_until(&mut editor, 1);
}
