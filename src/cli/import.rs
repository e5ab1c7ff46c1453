//! `glogc import`.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{self, Format};
use super::{Failure, Outcome, packs};
use crate::diagnostic::{SourceFile, counted, display_path, listed, printable};
use crate::error::Error;
use crate::import::{Imported, import};
use crate::model::Kind;
use crate::source::{Root, Sources};
use crate::{check::check, edit};

/// Turn a pasted blog post or a spreadsheet into TOML
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  glogc import post.txt --out lamplighter.toml\n  glogc import market.csv --kind item"
)]
pub struct Args {
    /// Text or Markdown with a class, a school, spells or a table; a .csv or .tsv; or `-` for what is piped in
    file: PathBuf,
    /// What it holds: `class`, `school`, `spell` or `table`, and in a spreadsheet also `item` or `race` [default: guessed]
    #[arg(long, value_parser = packs::kind)]
    kind: Option<Kind>,
    /// A new file to write, in place of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pack: packs::PackArg,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Outcome {
        let loaded = if self.file == Path::new("-") {
            Sources::read_from(Path::new("pasted"), std::io::stdin().by_ref())
        } else {
            Sources::default().read(&self.file)
        }?;
        packs::show(loaded.problem.as_slice())?;
        let library = packs::compile(self.pack.pack.as_deref())?.0;
        let Imported { toml, kinds, notes } = import(&loaded.file, self.kind, &library)
            .map_err(|slip| Error::new(format!("{}: {slip}", loaded.file.name())))?;
        let mistakes = mistakes(&library.pack.root, toml.clone())?;
        self.out.iter().try_for_each(|out| edit::create(out, &toml))?;
        if self.format == Format::Json {
            return output::print_json(&json!({ "toml": toml, "notes": notes }));
        }
        output::print_exactly(&self.out.as_ref().map_or(toml.clone(), |out| printable(&display_path(out)) + "\n"))?;
        notes.iter().for_each(|note| {
            output::note(printable(&format!("{}:{}: {}", loaded.file.name(), note.line, note.message)))
        });
        let kinds = listed(kinds.iter().map(|(kind, &count)| counted(count, kind.noun())), "and");
        match mistakes {
            0 => output::note(format_args!("Imported {kinds}.")),
            count => output::note(format_args!(
                "Imported {kinds}. `glogc check` will point out {} to look at.",
                counted(count, "thing")
            )),
        }
        Ok(())
    }
}

/// How many diagnostics the text would get as a file beside the pack.
fn mistakes(pack: &Root, toml: String) -> Result<usize, Failure> {
    let path = std::env::temp_dir().join("imported.toml");
    let roots = Vec::from_iter(
        packs::over(pack, &path).or_else(|| packs::over(&Root::BuiltIn(crate::source::BUILT_IN[0]), &path)),
    );
    let sources = Sources { unsaved: [(path.clone(), SourceFile::new(&path, toml))].into() };
    Ok(check(&sources, &roots)?.diagnostics.iter().filter(|each| each.place.file.path == path).count())
}
