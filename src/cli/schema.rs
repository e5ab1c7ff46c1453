use std::{fs, path::PathBuf};

use super::{Outcome, output};
use crate::{diagnostic::display_path, error::Error, model::schema};

/// Print the JSON Schema of a content file, for editors and other checkers
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  glogc schema > content.schema.json\n  glogc schema --out schemas")]
pub struct Args {
    /// Write every schema into this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the schema of pack.toml instead
    #[arg(long, conflicts_with = "out")]
    manifest: bool,
    /// Accepted for uniformity: a schema is JSON either way
    #[arg(long, value_enum, default_value_t, hide = true)]
    format: output::Format,
}

impl Args {
    pub fn run(self) -> Outcome {
        let Some(folder) = self.out else {
            return output::print_json(if self.manifest { &schema::MANIFEST } else { &schema::CONTENT });
        };
        fs::create_dir_all(&folder).map_err(|cause| Error::write(&folder, cause))?;
        for (name, schema) in schema::files() {
            let path = folder.join(name);
            fs::write(&path, format!("{schema:#}\n")).map_err(|cause| Error::write(&path, cause))?;
            output::print(format_args!("{}\n", display_path(&path)))?;
        }
        Ok(())
    }
}
