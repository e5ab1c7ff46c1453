//! Laying a document out until nothing moves.
//!
//! Typst's own loop starts over whenever anything has read a page number that has since changed,
//! and a book would take five rounds. Here it takes two: the first shows which page references
//! are worth printing, the second leaves the others out, and all that depends on the pages is
//! filled in afterwards. A template that asks for page numbers itself gets its further rounds.

mod late;
mod links;
mod references;
mod settled;

use std::sync::Arc;

use typst::comemo::{Constraint, Track};
use typst::diag::{SourceResult, Warned};
use typst::engine::{Engine, Route, Sink, Traced};
use typst::foundations::{Content, StyleChain, Target, TargetElem};
use typst::introspection::{EmptyIntrospector, Introspector, MAX_ITERS};
use typst::model::Document;
use typst::syntax::Source;
use typst::utils::Protected;
use typst::{Library, World};
use typst_layout::{PagedDocument, PagedIntrospector};

use self::references::Choice;
use self::settled::Outcome;

/// Up to here a round is cheap, so references are chosen again after the text has moved.
const MAX_PAGES_TO_CHOOSE_AGAIN: usize = 20;

/// Leaving a reference out moves text, which can call for it again, so the choosing has to end.
const MAX_CHOICES: usize = 3;

pub fn define_elements(library: &mut Library) {
    late::define(library);
    links::define(library);
    references::define(library);
}

pub fn compile(world: &dyn World, main: Source) -> Warned<SourceResult<PagedDocument>> {
    let mut sink = Sink::new();
    let mut output = evaluate_and_lay_out(world, main, &mut sink);
    let delayed = sink.delayed();
    if output.is_ok() && !delayed.is_empty() {
        output = Err(delayed);
    }
    Warned { output, warnings: sink.warnings() }
}

fn evaluate_and_lay_out(
    world: &dyn World,
    main: Source,
    sink: &mut Sink,
) -> SourceResult<PagedDocument> {
    let module = typst_eval::eval(
        world.track(),
        world.library(),
        Traced::default().track(),
        sink.track_mut(),
        Route::default().track(),
        &main,
    )?;
    drop(main);
    let document = lay_out(world, &module.content(), sink)?;

    let traced = Traced::default();
    let introspector: &dyn Introspector = document.introspector().as_ref();
    let mut engine = Engine {
        library: world.library(),
        world: world.track(),
        introspector: Protected::new(introspector.track()),
        traced: traced.track(),
        sink: sink.track_mut(),
        route: Route::default(),
    };
    let mut pages = document.pages().to_vec();
    for page in &mut pages {
        late::fill_in(&mut engine, &mut page.frame)?;
    }
    Ok(PagedDocument::new(pages.into(), document.info().clone()))
}

fn lay_out(world: &dyn World, content: &Content, sink: &mut Sink) -> SourceResult<PagedDocument> {
    let mut choice = Choice::default();
    // The pages of a round are let go before the next makes its own.
    let mut earlier: Option<Arc<PagedIntrospector>> = None;
    let mut number = 1;
    loop {
        let known: &dyn Introspector = match &earlier {
            Some(introspector) => introspector.as_ref(),
            None => &EmptyIntrospector,
        };
        let Round { document, is_settled, messages } = round(world, content, &choice, known)?;

        let is_short = document.pages().len() <= MAX_PAGES_TO_CHOOSE_AGAIN;
        if !is_short {
            // Little of it would serve another round, and it is as large as the pages are.
            typst::comemo::evict(0);
        }
        let choices = if is_short { MAX_CHOICES } else { 1 };
        let next = if number <= choices { Choice::of(&document) } else { choice.clone() };
        if (is_settled && next == choice) || number == MAX_ITERS {
            sink.extend_from_sink(messages);
            return Ok(document);
        }
        choice = next;
        earlier = Some(Arc::clone(document.introspector()));
        number += 1;
    }
}

struct Round {
    document: PagedDocument,
    /// Whether all that it took from the round before has come true.
    is_settled: bool,
    messages: Sink,
}

fn round(
    world: &dyn World,
    content: &Content,
    choice: &Choice,
    known: &dyn Introspector,
) -> SourceResult<Round> {
    let mut settings = choice.styles();
    settings.set(TargetElem::target, Target::Paged);
    let base = StyleChain::new(&world.library().styles);

    let asked = Constraint::new();
    let traced = Traced::default();
    let mut messages = Sink::new();
    let mut engine = Engine {
        library: world.library(),
        world: world.track(),
        introspector: Protected::new(known.track_with(&asked)),
        traced: traced.track(),
        sink: messages.track_mut(),
        route: Route::default(),
    };
    let document = typst_layout::layout_document(&mut engine, content, base.chain(&settings))?;

    let outcome = Outcome { before: known, after: document.introspector().as_ref() };
    let is_settled = asked.validate(&outcome as &dyn Introspector);
    Ok(Round { document, is_settled, messages })
}
