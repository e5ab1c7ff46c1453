/// A kind of mistake, with the page that `glogc explain` prints for it.
#[derive(Clone, Copy)]
pub struct Code {
    pub name: &'static str,
    pub docs: &'static [&'static str],
}

impl Code {
    /// The page, in Markdown.
    pub fn page(self) -> String {
        self.docs.iter().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
    }

    /// The first paragraph, on one line.
    pub fn summary(self) -> String {
        self.docs
            .iter()
            .skip(1)
            .map(|line| line.trim())
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Code {}

impl std::fmt::Debug for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// Makes a [`Code`] of a doc comment and a name.
///
/// The comment has the headings `What it checks`, `Why`, `Wrong` and `Right`. A test checks
/// the examples under the last two. One that starts with `# pack.toml` or the like is that file.
macro_rules! code {
    ($(#[doc = $doc:literal])+ $name:literal) => {
        $crate::diagnostic::Code { name: $name, docs: &[$($doc),+] }
    };
}

pub(crate) use code;
