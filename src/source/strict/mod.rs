//! Valid TOML as our nodes, straight from the parser's events.
//!
//! Nothing here says what is wrong with a text, which is the job of `recover`.

mod scalars;
mod tables;
#[cfg(test)]
mod tests;

use toml_parser::parser::{
    Event, EventKind, EventReceiver, RecursionGuard, ValidateWhitespace, parse_document,
    parse_value,
};
use toml_parser::{ErrorSink, ParseError, Source, lexer::Token};

use self::tables::{KeyName, StrictTable};
use super::{Node, Value};

/// How deep brackets may nest, and how many parts a dotted key may have.
const MAX_DEPTH: u32 = 80;

/// `None` if the text is not valid TOML.
pub(super) fn document(text: &str) -> Option<Node> {
    let mut reader = EventReader::new(text, parse_document)?;
    let mut root = StrictTable::new(0..0);
    reader.read_pairs(&mut root, 0)?;

    let mut path = Vec::new();
    while let Some(opening) = reader.events.next() {
        let name = reader.read_key(&mut path)?;
        let closing = reader.events.next()?;
        let span = opening.span().start()..closing.span().end();
        let depth = path.len() + 1;

        let parent = root.under_heading(&mut path)?;
        let table = match opening.kind() {
            EventKind::ArrayTableOpen => parent.add_to_list(name, span)?,
            _ => parent.define(name, span)?,
        };
        reader.read_pairs(table, depth)?;
    }
    Some(root.into_node())
}

/// Reads one string, number, date or truth.
pub(super) fn scalar(raw: &str) -> Option<Value> {
    let node = EventReader::new(raw, parse_value)?.read_value(0)?;
    Some(node.value)
}

/// The compiler refuses a tree long before this depth, so the stack is spared what lies below.
const DEEPEST: usize = 200;

type Grammar = fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink);

struct EventReader<'t> {
    source: Source<'t>,
    /// Without blanks, comments and commas. The parser has seen that their order is valid.
    events: std::vec::IntoIter<Event>,
}

impl<'t> EventReader<'t> {
    fn new(text: &'t str, grammar: Grammar) -> Option<Self> {
        let source = Source::new(text);
        let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 8);
        tokens.extend(source.lex());

        let mut events = Vec::with_capacity(tokens.len() / 2);
        let mut keep = |event: Event| {
            if has_meaning(event.kind()) {
                events.push(event);
            }
        };
        let mut validated = ValidateWhitespace::new(&mut keep, source);
        let mut guarded = RecursionGuard::new(&mut validated, MAX_DEPTH);
        let mut error: Option<ParseError> = None;
        grammar(&tokens, &mut guarded, &mut error);
        if error.is_some() { None } else { Some(Self { source, events: events.into_iter() }) }
    }

    fn peek(&self) -> Option<EventKind> {
        self.events.as_slice().first().map(Event::kind)
    }

    /// Reads `key = value` up to the next heading, or the end of the braces.
    fn read_pairs(&mut self, table: &mut StrictTable<'t>, depth: usize) -> Option<()> {
        let mut path = Vec::new();
        while self.peek() == Some(EventKind::SimpleKey) {
            let name = self.read_key(&mut path)?;
            let _equals_sign = self.events.next()?;
            let depth = depth + path.len() + 1;
            let node = self.read_value(depth)?;
            if depth <= DEEPEST {
                table.under_dotted_key(&mut path)?.insert(name, node)?;
            }
        }
        Some(())
    }

    /// Gives the last part of a key, and puts those before it in `path`.
    fn read_key(&mut self, path: &mut Vec<KeyName<'t>>) -> Option<KeyName<'t>> {
        path.clear();
        loop {
            let name = scalars::key(self.source, &self.events.next()?)?;
            if self.peek() != Some(EventKind::KeySep) {
                return if path.len() < MAX_DEPTH as usize { Some(name) } else { None };
            }
            self.events.next();
            path.push(name);
        }
    }

    fn read_value(&mut self, depth: usize) -> Option<Node> {
        let first = self.events.next()?;
        let start = first.span().start();
        let value = match first.kind() {
            EventKind::Scalar => {
                let value = scalars::value(self.source, &first)?;
                return Some(Node::new(value, start..first.span().end()));
            }
            EventKind::ArrayOpen => {
                let mut items = Vec::new();
                while self.peek()? != EventKind::ArrayClose {
                    items.push(self.read_value(depth + 1)?);
                }
                Value::List(items)
            }
            EventKind::InlineTableOpen => {
                let mut table = StrictTable::new(0..0);
                self.read_pairs(&mut table, depth)?;
                table.into_node().value
            }
            _ => return None,
        };
        let closing = self.events.next()?;
        Some(Node::new(value, start..closing.span().end()))
    }
}

fn has_meaning(kind: EventKind) -> bool {
    !matches!(
        kind,
        EventKind::Whitespace | EventKind::Comment | EventKind::Newline | EventKind::ValueSep
    )
}
