//! All that Typst can see: the source, its images, the templates' assets and the fonts.

use std::collections::HashMap;
use std::sync::OnceLock;

use typst::LibraryExt;
use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Dict, Duration};
use typst::syntax::{FileId, Source, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;

use super::fonts::{FontShelf, font_at};
use crate::error::Error;
use crate::library::Library;
use crate::source::FileSystem;

pub struct PackWorld {
    library: LazyHash<typst::Library>,
    book: LazyHash<FontBook>,
    own_fonts: Vec<Font>,
    text: String,
    /// It is parsed again if there is a mistake to find in it.
    main: OnceLock<Source>,
    files: HashMap<String, Bytes>,
}

impl PackWorld {
    pub fn new(
        pack_files: &dyn FileSystem,
        source: String,
        files: HashMap<String, Bytes>,
        library: &Library,
    ) -> Result<Self, Error> {
        let FontShelf { book, own } = FontShelf::load(pack_files, library)?;
        Ok(Self {
            library: typst_library(Dict::new()),
            book: LazyHash::new(book),
            own_fonts: own,
            text: source,
            main: OnceLock::new(),
            files,
        })
    }

    pub fn main_source(&self) -> &Source {
        self.main.get_or_init(|| self.parse())
    }

    /// For a caller that lets go of it soon, since it is many times the size of the text.
    pub fn parse(&self) -> Source {
        Source::detached(self.text.clone())
    }

    /// Sets what the source reads as `sys.inputs`.
    pub fn set_inputs(&mut self, inputs: Dict) {
        self.library = typst_library(inputs);
    }
}

/// The functions and values that every template has.
fn typst_library(inputs: Dict) -> LazyHash<typst::Library> {
    let mut library = typst::Library::builder().with_inputs(inputs).build();
    super::flow::define_elements(&mut library);
    super::rounds::define_elements(&mut library);
    LazyHash::new(library)
}

fn refusal(reason: &str) -> FileError {
    FileError::Other(Some(reason.into()))
}

impl typst::World for PackWorld {
    fn library(&self) -> &LazyHash<typst::Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        Source::detached("").id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == self.main() {
            return Ok(self.main_source().clone());
        }
        Err(refusal("only Tera's `include` can bring in another template"))
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        if *id.root() == VirtualRoot::Project
            && let Some(bytes) = self.files.get(id.vpath().get_with_slash())
        {
            return Ok(bytes.clone());
        }
        Err(refusal("no file can be read but the pictures in `templates/`"))
    }

    fn font(&self, index: usize) -> Option<Font> {
        font_at(&self.own_fonts, index)
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
