//! `glogc serve`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::{Failure, Outcome, output, packs};
use crate::check::check;
use crate::diagnostic::{Diagnostic, printable, report};
use crate::render::templates::{self, Templates};
use crate::render::view::{Audience, View};
use crate::render::{Unrendered, output::Files, site};
use crate::serve::{self, Preview, Watch};
use crate::source::Sources;

/// Preview the site in a browser, and see each change as you save it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  glogc serve\n  glogc serve lamplighter.toml --port 8080")]
pub struct Args {
    /// A pack, or a file [default: the nearest pack.toml upward, else the built-in packs]
    path: Option<PathBuf>,
    /// The port on this machine. If it is in use, the next free one is taken
    #[arg(long, default_value_t = 4646)]
    port: u16,
    /// Leave out GM notes and GM-only entries
    #[arg(long)]
    players: bool,
    /// Put the extended packs' entries in the book too
    #[arg(long)]
    with_base: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (preview, mut watch) = (Arc::new(Preview::default()), Watch::new()?);
        watch.add(&packs::one(self.path.as_deref())?)?;
        let address = serve::listen(&preview, self.port)?;
        if ![0, address.port()].contains(&self.port) {
            output::note(format_args!("Port {} is in use, so this is on port {}.", self.port, address.port()));
        }
        let mut reported = self.rebuild(&preview, &mut watch, "");
        output::print(format_args!("http://{address}/\n"))?;
        output::note("Open that in a browser. Press Ctrl+C to stop.");
        loop {
            watch.wait();
            reported = self.rebuild(&preview, &mut watch, &reported);
        }
    }

    /// Gives its report, which is printed if it is news.
    fn rebuild(&self, preview: &Preview, watch: &mut Watch, reported: &str) -> String {
        let start = Instant::now();
        let (files, report) = match self.build(watch) {
            Ok((files, diagnostics)) => (files, report::human(&diagnostics, output::width())),
            Err(Failure::Usage(error)) => (None, format!("error: {}\n", printable(&error.to_string()))),
            Err(_) => (None, String::new()),
        };
        let (is_good, plain) = (files.is_some(), anstream::adapter::strip_str(&report));
        if preview.show(files.ok_or_else(|| format!("This page is from before these mistakes.\n\n{plain}")))
            || report != reported
        {
            let verdict =
                if is_good { format!("Built in {} ms.", start.elapsed().as_millis()) } else { "Not built.".into() };
            output::note(format_args!("{report}{verdict}"));
        }
        report
    }

    fn build(&self, watch: &mut Watch) -> Result<(Option<Files>, Vec<Diagnostic>), Failure> {
        let sources = Sources::default();
        let mut checked = check(&sources, &[packs::one(self.path.as_deref())?])?;
        let library = &checked.libraries[0];
        library.packs().try_for_each(|pack| watch.add(&pack.root))?;
        if checked.diagnostics.iter().any(Diagnostic::is_error) {
            checked.diagnostics.retain(Diagnostic::is_error);
            return Ok((None, checked.diagnostics));
        }
        let view = View::new(library, Audience::of(self.players)).with_odds();
        match Templates::load(&sources, library, templates::HTML)
            .and_then(|templates| site::render(&view, &templates, self.with_base))
        {
            Ok(files) => Ok((Some(files), checked.diagnostics)),
            Err(Unrendered::Mistakes(mistakes)) => Ok((None, mistakes)),
            Err(Unrendered::Unreadable(error)) => Err(error.into()),
        }
    }
}
