//! `glogc build`.

use std::path::{Path, PathBuf};

use super::choices::{PaperArg, TargetArg};
use super::shelf::ShelfArgs;
use super::{Failure, Outcome, front_end, output};
use crate::diagnostic::{counted, listed, printable};
use crate::host::output::FolderChanges;
use crate::host::{self, display_path};
use crate::ops::build::{BuildRequest, Target};
use crate::ops::{build, open, shelf};
use crate::render::Files;
use crate::render::paper::{Binding, PageSetup, parse_bleed};
use crate::render::pictures::PictureSize;
use crate::view::Audience;

const DEFAULT_OUT: &str = "dist";

/// Build a pack's website and book, or one site for a folder of packs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  glogc build my-pack --players --out handouts
  glogc build packs --title \"Our Homebrew\" --to pdf
  glogc build --to html,pdf --paper letter --booklet
  glogc build --to pdf --paper 6x9 --bleed 0.125in --bind")]
pub struct BuildArgs {
    /// A pack, a file, or a folder of packs [default: the nearest pack.toml upward, else the built-in packs]
    path: Option<PathBuf>,
    /// The folder to write to. Files in it that glogc did not write are never touched
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
    /// What to build
    #[arg(long, value_enum, value_delimiter = ',', default_value = "html", ignore_case = true)]
    to: Vec<TargetArg>,
    /// The size of the paper for the PDF
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    paper: PaperArg,
    /// Put two pages on each side of a sheet, in the order for folding and stapling
    #[arg(long)]
    booklet: bool,
    /// Add so much to each edge of the PDF for a print shop to trim off, such as 3mm or 0.125in
    #[arg(long, value_name = "LENGTH", value_parser = parse_bleed)]
    bleed: Option<f64>,
    /// Widen the inner margins for a spine, and fill the PDF up to a multiple of four pages
    #[arg(long)]
    bind: bool,
    /// Leave out GM notes and GM-only entries
    #[arg(long)]
    players: bool,
    /// Put the extended packs' entries in the book too
    #[arg(long)]
    with_base: bool,
    #[command(flatten)]
    shelf: ShelfArgs,
}

impl BuildArgs {
    pub fn run(self) -> Outcome {
        let request = self.request()?;
        match self.shelf.folder(self.path.as_deref())? {
            Some(folder) => self.build_shelf(&folder, &request),
            None => self.build_pack(&request),
        }
    }

    fn build_pack(&self, request: &BuildRequest) -> Outcome {
        let opened = open::pack(front_end(), self.path.as_deref())?;
        if opened.has_errors() {
            return Err(Failure::Mistakes(opened.diagnostics));
        }
        output::diagnostics(&opened.diagnostics);
        open::check_destination(front_end(), &opened.library, &self.out)?;

        let built = build::build(front_end(), &opened.library, request)?;
        let outputs: Vec<_> =
            built.outputs.into_iter().map(|(target, files)| (target.name(), files)).collect();
        let changes = self.write(request, outputs)?;

        for (target, mistake) in &built.without_newcomers {
            output::note(format_args!(
                "The built-in monsters are left out of the {}, since {} fails on them: {}",
                target.name(),
                printable(&display_path(&mistake.place.file.path)),
                printable(&mistake.message),
            ));
        }
        let mut contents = counted(built.own_entries, "entry");
        if built.inherited_entries > 0 {
            contents += &format!(" and {} that it inherits", built.inherited_entries);
        }
        tell_of(&opened.library.pack.info.title, &contents, &changes);
        for target in &request.targets {
            output::path(&self.out.join(target.main_file()))?;
        }
        Ok(())
    }

    fn build_shelf(&self, folder: &Path, request: &BuildRequest) -> Outcome {
        let opened = shelf::open(front_end(), folder)?;
        if opened.has_errors() {
            return Err(Failure::Mistakes(opened.diagnostics));
        }
        output::diagnostics(&opened.diagnostics);
        for library in opened.libraries() {
            open::check_destination(front_end(), library, &self.out)?;
        }

        // The books are a part of the site, and go when their packs do.
        let built = shelf::build(front_end(), &opened, request, &self.shelf.options())?;
        let changes = self.write(request, vec![(Target::Html.name(), built.files)])?;

        if !built.untrusted.is_empty() {
            output::note(format_args!(
                "The templates of {} were not used. If you have read them, add `--trust-templates`.",
                printable(&listed(&built.untrusted, "and")),
            ));
        }
        let contents =
            format!("{}, {}", counted(built.packs, "pack"), counted(built.entries, "entry"));
        tell_of(&built.title, &contents, &changes);
        output::path(&self.out.join(Target::Html.main_file()))
    }

    fn write(
        &self,
        request: &BuildRequest,
        outputs: Vec<(&str, Files)>,
    ) -> Result<FolderChanges, Failure> {
        let changes = host::output::write(&self.out, request.audience, &outputs)
            .map_err(|refusal| refusal.explain(front_end().control_names))?;
        front_end().discard(outputs);
        Ok(changes)
    }

    fn request(&self) -> Result<BuildRequest, Failure> {
        let setup = self.page_setup()?;
        // The link may have come with a stranger's pack.
        if self.out.as_os_str() == DEFAULT_OUT && self.out.is_symlink() {
            return Err(Failure::invalid(format!(
                "{DEFAULT_OUT} is a link; to build where it leads, name that folder with `--out`"
            )));
        }
        Ok(BuildRequest {
            targets: self.to.iter().map(|&target| target.into()).collect(),
            audience: Audience::of(self.players),
            with_base: self.with_base,
            setup,
            picture_size: PictureSize::Screen,
        })
    }

    fn page_setup(&self) -> Result<PageSetup, Failure> {
        if !self.to.contains(&TargetArg::Pdf) {
            let wishes = [
                (self.booklet, "be a booklet"),
                (self.bind, "be bound"),
                (self.bleed.is_some(), "have a bleed"),
            ];
            if let Some((_, wish)) = wishes.iter().find(|(is_asked, _)| *is_asked) {
                return Err(Failure::invalid(format!("only a PDF can {wish}; add `--to pdf`")));
            }
        }
        if self.booklet && self.bleed.is_some() {
            return Err(Failure::invalid(
                "a booklet fills its sheets, and leaves no room for `--bleed`; \
                for a print shop, use `--bind` in place of `--booklet`",
            ));
        }
        let binding = match (self.booklet, self.bind) {
            (false, false) => Binding::Loose,
            (false, true) => Binding::Spine,
            (true, false) => Binding::Booklet,
            (true, true) => {
                return Err(Failure::invalid(
                    "`--booklet` is for folding at home, and `--bind` for a print shop; choose one",
                ));
            }
        };
        Ok(PageSetup { paper: self.paper.into(), binding, bleed: self.bleed.unwrap_or_default() })
    }
}

fn tell_of(title: &str, contents: &str, changes: &FolderChanges) {
    for path in &changes.spared {
        let path = printable(&display_path(path));
        output::note(format_args!(
            "{path} is no longer part of the build, but it has been changed, so it stays"
        ));
    }
    output::note(format_args!(
        "Built {}: {contents}, {} written, {} removed.",
        printable(title),
        counted(changes.written, "file"),
        changes.removed,
    ));
}
