//! What the command line, the browser or a test lends to the operations.

use std::sync::Arc;

use super::Memory;
use crate::control::{Control, ControlNames};
use crate::diagnostic::Diagnostic;
use crate::library::Library;
use crate::render::Unrendered;
use crate::render::templates::{Dialect, NewSupervisor, Templates};
use crate::source::{FileSystem, Sources};

#[derive(Clone)]
pub struct FrontEnd {
    pub sources: Sources,
    pub control_names: ControlNames,
    /// Without one, a pack's own templates may take any time and memory.
    pub new_supervisor: Option<NewSupervisor>,
    pub on_progress: fn(Progress<'_>),
    /// Whether the process ends after this request, so that memory need not be freed.
    pub ends_soon: bool,
    /// For one that checks the same packs again and again.
    pub memory: Option<Arc<Memory>>,
}

/// News of a long operation.
pub enum Progress<'a> {
    TypesettingStarts {
        entries: usize,
    },
    /// With the warnings that only printing can find. Errors are in the failure.
    TypesettingEnds {
        warnings: &'a [Diagnostic],
    },
}

impl FrontEnd {
    /// One that sets no limits, hears no progress and calls each control by its name in the code.
    pub fn new(sources: Sources) -> Self {
        Self {
            sources,
            control_names: |control| format!("{control:?}"),
            new_supervisor: None,
            on_progress: |_| {},
            ends_soon: false,
            memory: None,
        }
    }

    pub fn files(&self) -> &dyn FileSystem {
        self.sources.files()
    }

    pub fn name(&self, control: Control<'_>) -> String {
        (self.control_names)(control)
    }

    /// The library's templates for one output, under this front end's limits.
    pub fn templates(&self, library: &Library, dialect: Dialect) -> Result<Templates, Unrendered> {
        Ok(self.supervised(Templates::load(&self.sources, library, dialect)?, library))
    }

    pub fn supervised(&self, mut templates: Templates, library: &Library) -> Templates {
        if let Some(new_supervisor) = self.new_supervisor {
            templates.supervise(new_supervisor, library.entries.len());
        }
        templates
    }

    /// Drops something large. At exit, the system takes memory back faster than it can be freed.
    pub fn discard<T>(&self, value: T) {
        if self.ends_soon {
            std::mem::forget(value);
        }
    }
}
