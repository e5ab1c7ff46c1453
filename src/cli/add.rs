//! `glogc add`.

use std::path::PathBuf;

use super::{Failure, Outcome, output, packs};
use crate::diagnostic::{display_path, printable, quoted};
use crate::model::{Key, Kind};
use crate::source::Root;
use crate::text::{slug, tidy};
use crate::{edit, scaffold};

/// Write a commented entry to fill in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  glogc add school \"Lamplighter\"\n  glogc add item Eel Spear --pack salt-marsh")]
pub struct Args {
    /// What it is, such as `race`, `class`, `school`, `spell`, `item` or `table`
    #[arg(value_parser = packs::kind)]
    kind: Kind,
    /// What it is called
    #[arg(required = true)]
    name: Vec<String>,
    #[command(flatten)]
    pack: packs::PackArg,
}

impl Args {
    pub fn run(self) -> Outcome {
        // Mistakes elsewhere in the pack are no reason to stop writing.
        let (library, name) = (packs::compile(self.pack.pack.as_deref())?.0, self.name.join(" "));
        let key = Key::new(self.kind, slug(&name));
        if !(1..100).contains(&key.id.len()) {
            return Err(Failure::usage("a name needs a letter or a digit, and fewer than a hundred of them"));
        }
        if let Some(other) = library.entry(&key) {
            let cure = if library.is_own(other) && library.pack.root != Root::Defaults {
                ""
            } else {
                "; choose another name, or write an entry with `patches = true` to change it"
            };
            return Err(Failure::usage(format!(
                "there is {} {} already, in {}{cure}",
                crate::text::with_article(key.kind.noun()),
                quoted(&key.id),
                other.origin.file.name()
            )));
        }
        let mut text = scaffold::entry(&library, &key, &tidy(name.trim()))
            .map_err(|refusal| Failure::refusal(refusal, &library))?;
        let folder = match &library.pack.root {
            Root::Folder(folder) => {
                if folder.join(scaffold::CONTENT_SCHEMA).is_file() {
                    text = format!("#:schema ../{}\n\n{text}", scaffold::CONTENT_SCHEMA);
                }
                folder.join(slug(key.kind.heading()))
            }
            other => other.folder().map(PathBuf::from).unwrap_or_default(),
        };
        // A file called pack.toml would start a pack.
        let path =
            folder.join(if key.id == "pack" { format!("{}-pack.toml", key.kind) } else { format!("{}.toml", key.id) });
        edit::create(&path, &text)?;
        output::print(format_args!("{}\n", printable(&display_path(&path))))
    }
}
