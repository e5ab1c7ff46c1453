//! Finding the TOML files under a folder, as git would: without what is hidden or ignored.
//!
//! Only what is in the folder or its repository decides, so that every machine sees the same files.

use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::file_system::{FileSystem, FileType, FolderEntry};
use super::paths::{is_content, is_hidden_name, is_toml};
use crate::error::Error;

pub const IGNORE_FILE: &str = ".gitignore";

/// What a walk found, without following any link.
#[derive(Default)]
pub(super) struct Walked {
    pub files: Vec<PathBuf>,
    /// The links that may lead to content.
    pub links: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

pub(super) struct Walk<'a> {
    pub files: &'a dyn FileSystem,
    /// Whether a file or folder is of interest.
    pub keep: &'a dyn Fn(&FolderEntry) -> bool,
    /// Whether a folder may be passed over if it cannot be read.
    pub may_fail: &'a dyn Fn(&Path) -> bool,
}

impl Walk<'_> {
    pub fn under(&self, top: &Path) -> Result<Walked, Error> {
        // The rules of the folders above count only inside a repository.
        let repository = top.ancestors().position(|above| self.is_repository(above));
        let mut rules_above = Vec::new();
        for above in top.ancestors().skip(1).take(repository.unwrap_or(0)) {
            rules_above.insert(0, self.rules_in(above)?);
        }

        let mut walked = Walked::default();
        self.visit(top, rules_above, repository.is_some(), &mut walked)?;
        Ok(walked)
    }

    /// `rules` are those of the folders above, the nearest last.
    fn visit(
        &self,
        folder: &Path,
        mut rules: Vec<Gitignore>,
        is_in_repository: bool,
        walked: &mut Walked,
    ) -> Result<(), Error> {
        // A repository inside another has only its own rules.
        if is_in_repository && self.is_repository(folder) {
            rules.clear();
        }
        rules.push(self.rules_in(folder)?);
        rules.retain(|each| !each.is_empty());

        walked.folders.push(folder.into());
        let entries = match self.files.list(folder) {
            Ok(entries) => entries,
            Err(_) if (self.may_fail)(folder) => return Ok(()),
            Err(cause) => return Err(self.files.cannot_read(folder, cause)),
        };
        for entry in entries {
            if is_ignored(&entry, &rules) || !(self.keep)(&entry) {
                continue;
            }
            match entry.file_type {
                FileType::Folder => {
                    self.visit(&entry.path, rules.clone(), is_in_repository, walked)?
                }
                FileType::File if is_toml(&entry.path) => walked.files.push(entry.path),
                FileType::Link if self.may_lead_to_content(&entry.path) => {
                    walked.links.push(entry.path)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_repository(&self, folder: &Path) -> bool {
        self.files.exists(&folder.join(".git"))
    }

    fn rules_in(&self, folder: &Path) -> Result<Gitignore, Error> {
        let path = folder.join(IGNORE_FILE);
        // Git does not follow such a link, and it could lead to a device that never ends.
        if self.files.is_link(&path) {
            let shown = self.files.display(&path);
            return Err(Error::new(format!("{shown} is a link; replace it with a plain file")));
        }
        if !self.files.is_file(&path) {
            return Ok(Gitignore::empty());
        }

        // Git passes over a file of rules that it cannot read, and a line that makes no sense.
        let bytes = self.files.read(&path).unwrap_or_default();
        let mut rules = GitignoreBuilder::new(folder);
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            let _ = rules.add_line(None, line);
        }
        Ok(rules.build().unwrap_or_else(|_| Gitignore::empty()))
    }

    /// Whether a link stands for a content file or a folder, by its name or by where it leads.
    fn may_lead_to_content(&self, link: &Path) -> bool {
        let is_lost_folder = link.extension().is_none() && !self.files.exists(link);
        is_content(link) || self.files.is_folder(link) || is_lost_folder
    }
}

/// The nearest rule that matches decides. With none, what is hidden is ignored.
fn is_ignored(entry: &FolderEntry, rules: &[Gitignore]) -> bool {
    for each in rules.iter().rev() {
        match each.matched(&entry.path, entry.file_type == FileType::Folder) {
            Match::Ignore(_) => return true,
            Match::Whitelist(_) => return false,
            Match::None => {}
        }
    }
    entry.path.file_name().is_some_and(is_hidden_name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::MemoryFiles;

    fn found(files: &[(&str, &str)], top: &str) -> Vec<String> {
        let files = MemoryFiles::from_iter(files.iter().copied());
        let walk = Walk { files: &files, keep: &|_| true, may_fail: &|_| false };
        let walked = walk.under(Path::new(top)).unwrap();
        walked.files.iter().map(|path| files.display(path)).collect()
    }

    #[test]
    fn the_nearest_rule_decides() {
        let files = [
            ("p/.gitignore", "\u{feff}old*\r\ndrafts/\n"),
            ("p/.hidden.toml", ""),
            ("p/a.toml", ""),
            ("p/drafts/b.toml", ""),
            ("p/old.toml", ""),
            ("p/sub/.gitignore", "!older.toml"),
            ("p/sub/old.toml", ""),
            ("p/sub/older.toml", ""),
        ];
        assert_eq!(found(&files, "/p"), ["p/a.toml", "p/sub/older.toml"]);
    }

    #[test]
    fn rules_above_count_only_inside_a_repository() {
        let files = [("r/.gitignore", "a.toml"), ("r/p/a.toml", "")];
        assert_eq!(found(&files, "/r/p"), ["r/p/a.toml"]);
        assert!(found(&[&files[..], &[("r/.git/HEAD", "")]].concat(), "/r/p").is_empty());

        let nested = [&files[..], &[("r/.git/HEAD", ""), ("r/p/.git/HEAD", "")]].concat();
        assert_eq!(found(&nested, "/r"), ["r/p/a.toml"]);
    }
}
