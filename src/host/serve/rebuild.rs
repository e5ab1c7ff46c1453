//! Building the pack again after each change, and showing what came of it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::attempt::{BuildAttempt, PreviewOptions};
use super::child::{self, ChildRequest};
use super::pack::PreviewedPack;
use super::preview::{Overlay, OverlaySeverity, Preview};
use crate::host::watch::Watch;
use crate::host::watched_packs::watch_library;
use crate::library::Library;
use crate::ops::shelf::{self, ShelfOptions};
use crate::ops::{Failure, FrontEnd, open};
use crate::render::templates;
use crate::source::{FileSystem, TEMPLATE_FOLDER};

/// How soon a build is tried again, while it lacks a file or folder that cannot be watched.
const RETRY: Duration = Duration::from_millis(500);

const TEXT_FOR_PLAYERS: &str = "They are listed in the terminal where `glogc serve` is running.";

pub struct Rebuilder {
    front_end: FrontEnd,
    pack: PreviewedPack,
    watch: Watch,
    preview: Preview,
    last_report: String,
    awaits_a_file: bool,
}

/// A build that differs from the one before it.
pub struct BuildNews {
    /// Its warnings or its errors, as a terminal shows them.
    pub report: String,
    /// How long it took, or `None` if it failed.
    pub built_in: Option<Duration>,
}

impl Rebuilder {
    pub fn new(front_end: &FrontEnd, pack: PreviewedPack) -> Self {
        // This process builds again and again, so each build's memory must be freed.
        let front_end =
            FrontEnd { ends_soon: false, memory: Some(Arc::default()), ..front_end.clone() };
        Self {
            pack,
            front_end,
            watch: Watch::new(),
            preview: Preview::new(),
            last_report: String::new(),
            awaits_a_file: false,
        }
    }

    pub fn preview(&self) -> Preview {
        self.preview.clone()
    }

    /// Returns when another build may come out differently.
    pub fn wait_for_change(&mut self) {
        let limit = if self.awaits_a_file { Some(RETRY) } else { None };
        self.watch.wait(limit);
    }

    /// `None` if the build came out as the last one did.
    pub fn rebuild(&mut self, options: PreviewOptions) -> Option<BuildNews> {
        let start = Instant::now();
        let attempt = match self.build(options) {
            Ok(attempt) => attempt,
            Err(failure) => BuildAttempt::failed(failure, options),
        };
        self.awaits_a_file = attempt.awaits_a_file;

        let is_built = attempt.site.is_some();
        let overlay = overlay(&attempt, options);
        let page_has_changed = self.preview.show(attempt.site, overlay);
        if !page_has_changed && attempt.report == self.last_report {
            return None;
        }
        self.last_report.clone_from(&attempt.report);
        let built_in = if is_built { Some(start.elapsed()) } else { None };
        Some(BuildNews { report: attempt.report, built_in })
    }

    fn build(&mut self, options: PreviewOptions) -> Result<BuildAttempt, Failure> {
        let root = match &self.pack {
            PreviewedPack::One(path) => path.root(&self.front_end, &mut self.watch)?,
            PreviewedPack::Shelf(folder, of_shelf) => {
                return self.build_shelf(&folder.clone(), of_shelf.clone(), options);
            }
        };
        let opened = open::root(&self.front_end, root)?;
        watch_library(&mut self.watch, &opened.library)?;

        // A template cannot be interrupted, so a pack's own run in a process that can be ended.
        if !opened.has_errors()
            && has_html_templates(self.front_end.files(), &opened.library)
            && let Some(folder) = opened.library.pack.root.folder()
        {
            return child::build(folder, &ChildRequest { options, shelf: None });
        }
        Ok(BuildAttempt::run_lazily(&self.front_end, opened, options))
    }

    fn build_shelf(
        &mut self,
        folder: &Path,
        of_shelf: ShelfOptions,
        options: PreviewOptions,
    ) -> Result<BuildAttempt, Failure> {
        self.watch.poll(folder);
        self.watch.add_tree(folder)?;
        let opened = shelf::open(&self.front_end, folder)?;
        for library in opened.libraries() {
            watch_library(&mut self.watch, library)?;
        }
        if of_shelf.trusts_templates && !opened.has_errors() {
            return child::build(folder, &ChildRequest { options, shelf: Some(of_shelf) });
        }
        Ok(BuildAttempt::run_shelf(&self.front_end, opened, &of_shelf, options))
    }
}

/// Whether the pack has any, or a pack that it extends.
fn has_html_templates(files: &dyn FileSystem, library: &Library) -> bool {
    let mut paths = library.packs().flat_map(|pack| pack.root.files_under(files, TEMPLATE_FOLDER));
    paths.any(|path| {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case(templates::HTML.extension)
    })
}

/// `None` if there is nothing to say.
fn overlay(attempt: &BuildAttempt, options: PreviewOptions) -> Option<Overlay> {
    let (severity, title) = match attempt.site {
        Some(_) if attempt.report.is_empty() => return None,
        Some(_) => (OverlaySeverity::Warnings, "The pack has warnings"),
        None => {
            (OverlaySeverity::Errors, "The pack has mistakes, and this page is from before them")
        }
    };
    // A diagnostic quotes the source, and a broken file cannot be trusted to say what is secret.
    let text = if options.is_for_players {
        TEXT_FOR_PLAYERS.into()
    } else {
        anstream::adapter::strip_str(&attempt.report).to_string()
    };
    Some(Overlay { severity, title, text })
}
