use std::path::{Path, PathBuf};

use super::{Failure, Outcome, output, packs};
use crate::diagnostic::{counted, display_path, printable};
use crate::render::output::{Files, write};
use crate::render::templates::{self, Templates};
use crate::render::view::{Audience, View};
use crate::render::{Unrendered, json, site};
use crate::source::Sources;

/// Build a pack's website and book
#[derive(clap::Args)]
#[command(after_help = "Example:\n  glogc build my-pack --players --out handouts")]
pub struct Args {
    /// A pack, or a file [default: the nearest pack.toml upward, else the built-in packs]
    path: Option<PathBuf>,
    /// The folder to write to. Files in it that glogc did not write are never touched
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// What to build
    #[arg(long, value_enum, value_delimiter = ',', default_value = "html", ignore_case = true)]
    to: Vec<Target>,
    /// Leave out GM notes and GM-only entries
    #[arg(long)]
    players: bool,
    /// Put the extended packs' entries in the book too
    #[arg(long)]
    with_base: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
enum Target {
    /// A website, with the whole book on one page
    Html,
    /// Every entry as data, for other programs
    Json,
}

impl Target {
    /// Its name in the record of a build, and the file to open.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Html => ("html", site::FRONT_PAGE),
            Self::Json => ("json", json::FILE),
        }
    }
}

impl From<Unrendered> for Failure {
    fn from(unrendered: Unrendered) -> Self {
        match unrendered {
            Unrendered::Mistakes(mistakes) => packs::show(&mistakes).err().unwrap_or(Self::Reported),
            Unrendered::Unreadable(error) => Self::Usage(error),
        }
    }
}

impl Args {
    pub fn run(mut self) -> Outcome {
        let sources = Sources::default();
        let (library, diagnostics) = packs::compile(self.path.as_deref())?;
        packs::show(&diagnostics)?;

        templates::keep_out_of(&library, &self.out)?;
        self.to.sort();
        self.to.dedup();
        let view = View::new(&library, if self.players { Audience::Players } else { Audience::Gm });
        let rendered = self.to.iter().map(|&target| Ok((target.names().0, self.render(target, &sources, &view)?)));
        let changes = write(&self.out, &rendered.collect::<Result<Vec<_>, Unrendered>>()?)?;

        for path in &changes.spared {
            output::note(format_args!(
                "{} is no longer part of the build, but it has been changed, so it stays{}",
                shown(path),
                if self.players { "; it may hold GM material, so delete it before you share the folder" } else { "" }
            ));
        }
        output::note(format_args!(
            "Built {}: {}, {} written, {} removed. Open:",
            printable(&library.pack.info.title),
            counted(view.entries().count(), "entry"),
            counted(changes.written, "file"),
            changes.removed,
        ));
        self.to
            .iter()
            .try_for_each(|target| output::print(format_args!("{}\n", shown(&self.out.join(target.names().1)))))
    }

    fn render(&self, target: Target, sources: &Sources, view: &View<'_>) -> Result<Files, Unrendered> {
        match target {
            Target::Html => {
                site::render(view, &Templates::load(sources, view.library, templates::HTML)?, self.with_base)
            }
            Target::Json => Ok(json::render(view)),
        }
    }
}

fn shown(path: &Path) -> String {
    printable(&display_path(path))
}
