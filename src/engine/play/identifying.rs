//! Finding out what a thing is.

use super::{Played, Quote, Turn, forbidden};
use crate::diagnostic::{counted, signed};
use crate::library::Typed;
use crate::model::{Item, Magic, Stat};

const RULE: &str = "identifying-magic";

#[derive(Clone, Copy, Default)]
pub struct Examination {
    pub is_study: bool,
    pub is_sipped: bool,
    pub is_in_library: bool,
}

impl<'a> Turn<'a, '_> {
    /// With no item, it is something that only the GM knows.
    pub fn identify(&mut self, item: Option<Typed<'a, Item>>, how: Examination) -> Played {
        let (name, system) = (self.name, self.system());
        if self.drawable().is_empty() {
            return forbidden(RULE, format!("{name} has no casting template, and cannot identify magic"));
        }
        let glance = format!("{name} takes {}", counted(system.identify_rounds, "round"));
        let study = format!(
            "{} of study allow an INT check, at {},",
            counted(system.identify_minutes, "minute"),
            signed(self.hero().bonus(Stat::Int))
        );
        let Some(item) = item else {
            self.tell(RULE, format!("{glance} to tell whether it is magical. {study} to learn more."));
            return Ok(());
        };
        let title = item.entry.name();
        let (words, is_revealed) = match item.magic {
            None => (format!("{glance}: {title} is not magical."), false),
            Some(Magic::Potion) if how.is_sipped => (format!("{name} takes a sip. It is {title}."), true),
            Some(Magic::Potion) => (format!("{glance}: it is a potion. Only a sip (`--sip`) tells more."), false),
            Some(Magic::Artifact) if how.is_study && !how.is_in_library => {
                return forbidden(
                    RULE,
                    "an artifact can be studied only in a library or laboratory; if there is one, add `--library`"
                        .into(),
                );
            }
            Some(Magic::Artifact) if !how.is_in_library => {
                (format!("{glance}: it is magical. To learn more takes a library or laboratory (`--library`)."), false)
            }
            Some(_) if how.is_study || how.is_in_library => {
                (format!("{study} to learn more. On a success, and only then, the GM tells what {title} does:"), true)
            }
            Some(_) => (format!("{glance}: it is magical. {study} to learn more (`--study`)."), false),
        };
        self.tell(RULE, words);
        if let Some(text) = item.entry.common.text.as_ref().filter(|_| is_revealed) {
            self.quote(Quote::Text(item.entry, None, text));
        }
        Ok(())
    }
}
