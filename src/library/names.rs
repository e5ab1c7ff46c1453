//! Finding an entry by its id, name or alias.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::Entry;
use super::spellings::{Spelling, Spellings};
use crate::diagnostic::{Suggestion, closest};
use crate::model::{Key, Kind, Kinds};
use crate::text::{fold, tidy};

/// How much work one run spends on "did you mean". Past it, mistakes get no more suggestions.
const SUGGESTION_BUDGET: usize = 50_000_000;

/// What it costs to measure how far apart two names are. A quick look at one costs 1.
const COST_OF_MEASURING: usize = 50;

/// A few entries of one name already make it ambiguous, and thousands would make each use slow.
const MAX_RIVALS: usize = 10;

/// No `ID--PACK` is longer than this.
const MAX_FULL_ID_BYTES: usize = 500;

/// The two parts of `ID--PACK`: the id that an entry was first given, and the pack that gave it.
#[derive(Clone, Copy)]
pub struct FullId<'a> {
    pub id: &'a str,
    pub pack: &'a str,
}

impl<'a> FullId<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        Self { id: &entry.history.first_id, pack: &entry.history.first_pack.info.id }
    }
}

/// The entries that a name fits best.
pub enum Found<'a> {
    One(&'a Key),
    /// Equally good, in the order written.
    Several(Vec<&'a Key>),
    None,
}

impl<'a> Found<'a> {
    fn among(mut keys: impl Iterator<Item = &'a Key>) -> Self {
        let Some(first) = keys.next() else { return Self::None };
        let Some(second) = keys.next() else { return Self::One(first) };
        let mut all = vec![first, second];
        all.extend(keys);
        Self::Several(all)
    }
}

/// An index of the ids, names and aliases of some entries.
pub struct Names {
    pub kinds: Arc<Kinds>,
    entries: Vec<NamedEntry>,
    /// For each folded spelling, the entries that have it.
    claims: HashMap<String, SmallVec<[Claim; 1]>>,
    /// The keys of `claims`. They are listed when a suggestion is first asked for.
    spellings: OnceLock<Spellings>,
    /// How much of [`SUGGESTION_BUDGET`] is gone.
    spent: AtomicUsize,
}

#[derive(Clone)]
struct NamedEntry {
    key: Key,
    name: CompactString,
    /// The id of the pack that it first came from.
    pack: CompactString,
}

/// Says that an entry has some spelling.
#[derive(Clone, Copy)]
struct Claim {
    rank: ClaimRank,
    /// An index into [`Names::entries`].
    entry: usize,
}

/// The lower rank wins: first the nearer pack, and then an id before a name before an alias.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ClaimRank {
    distance: usize,
    role: NameRole,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameRole {
    Id,
    Name,
    Alias,
}

impl Names {
    pub fn new(kinds: &Arc<Kinds>) -> Self {
        Self {
            kinds: Arc::clone(kinds),
            entries: Vec::new(),
            claims: HashMap::default(),
            spellings: OnceLock::new(),
            spent: AtomicUsize::new(0),
        }
    }

    /// Makes room for so many more entries, each with an id and a name.
    pub fn reserve(&mut self, entries: usize) {
        self.entries.reserve(entries);
        self.claims.reserve(2 * entries);
    }

    /// `distance` is 0 for the pack's own entries, and grows with each pack behind it.
    pub fn add<'a>(
        &mut self,
        key: &Key,
        full_id: FullId<'_>,
        distance: usize,
        name: &'a str,
        aliases: impl IntoIterator<Item = &'a str>,
    ) {
        let entry = self.entries.len();
        let pack = full_id.pack.into();
        self.entries.push(NamedEntry { key: key.clone(), name: name.into(), pack });

        let claim = |role| Claim { rank: ClaimRank { distance, role }, entry };
        self.add_claim(full_id.id, claim(NameRole::Id));
        self.add_claim(name, claim(NameRole::Name));
        for alias in aliases {
            self.add_claim(alias, claim(NameRole::Alias));
        }
    }

    fn add_claim(&mut self, spelling: &str, claim: Claim) {
        let folded = fold(spelling);
        if folded.is_empty() {
            return;
        }

        // An entry's id and name often fold to the same, and then the first claim is the better.
        let claims = self.claims.entry(folded).or_default();
        if claims.last().is_some_and(|last| last.entry == claim.entry) {
            return;
        }

        let kind = self.entries[claim.entry].key.kind;
        let rivals = claims
            .iter()
            .filter(|other| other.rank == claim.rank && self.entries[other.entry].key.kind == kind);
        if rivals.count() < MAX_RIVALS {
            claims.push(claim);
        }
    }

    /// The names that `keep` accepts. It is given the entry's key, and whether it is for an alias.
    pub fn filtered(&self, keep: impl Fn(&Key, bool) -> bool) -> Self {
        let mut claims = self.claims.clone();
        for claims in claims.values_mut() {
            claims.retain(|claim| keep(self.key_of(claim), claim.rank.role == NameRole::Alias));
        }
        Self { entries: self.entries.clone(), claims, ..Self::new(&self.kinds) }
    }

    /// Looks `name` up among the entries of one kind, or of all.
    pub fn find(&self, kind: Option<Kind>, name: &str) -> Found<'_> {
        if name.contains("--") && name.len() <= MAX_FULL_ID_BYTES {
            let keys = self.with_full_id(kind, name);
            if !keys.is_empty() {
                return Found::among(keys.into_iter());
            }
        }

        let folded = fold(name);
        let claims = self.claims_on(&folded, kind);
        let Some(best_rank) = claims.clone().map(|claim| claim.rank).min() else {
            return Found::None;
        };
        let best = claims.filter(|claim| claim.rank == best_rank);
        Found::among(best.map(|claim| self.key_of(claim)))
    }

    /// As [`Self::find`], for a name that may start with `kind:`.
    pub fn find_prefixed(&self, kind: Option<Kind>, written: &str) -> Found<'_> {
        // A name may have a colon in it, so the whole of it is tried first.
        let found = self.find(kind, written);
        if matches!(found, Found::None)
            && let (Some(prefix), name) = self.kinds.split_prefix(written)
            && kind.is_none_or(|kind| kind == prefix)
        {
            return self.find(Some(prefix), name);
        }
        found
    }

    /// As [`Self::find_prefixed`], among the entries that `keep` accepts.
    pub fn find_where(&self, written: &str, keep: impl Fn(&Key) -> bool) -> Found<'_> {
        let mut keys = match self.find_prefixed(None, written) {
            Found::One(key) => vec![key],
            Found::Several(keys) => keys,
            Found::None => return Found::None,
        };
        keys.retain(|key| keep(key));
        if !keys.is_empty() {
            return Found::among(keys.into_iter());
        }

        // The best fit is not wanted, but an entry of another kind may share its name.
        let folded = fold(written);
        let claims = self.claims_on(&folded, None).filter(|claim| keep(self.key_of(claim)));
        let claims: Vec<_> = claims.collect();
        let best_rank = claims.iter().map(|claim| claim.rank).min();
        let best = claims.into_iter().filter(|claim| Some(claim.rank) == best_rank);
        Found::among(best.map(|claim| self.key_of(claim)))
    }

    /// Reads `ID--PACK`, which folding would take for `ID-PACK`.
    ///
    /// It holds whether or not the entry has lost its id, so a file that names an entry this way
    /// means the same one with any packs beside it.
    fn with_full_id(&self, kind: Option<Kind>, written: &str) -> Vec<&Key> {
        let written = tidy(written.trim()).to_lowercase();
        // An entry whose own id has two hyphens is found in the ordinary way.
        if self.claims_on(&fold(&written), kind).any(|claim| self.key_of(claim).id == written) {
            return Vec::new();
        }

        let mut with_that_key = Vec::new();
        let mut from_that_pack = Vec::new();
        for (at, _) in written.match_indices('-') {
            let Some(pack) = written[at..].strip_prefix("--") else { continue };
            for claim in self.claims_on(&fold(&written[..at]), kind) {
                let entry = &self.entries[claim.entry];
                if entry.key.id == written {
                    with_that_key.push(&entry.key);
                } else if claim.rank.role == NameRole::Id && entry.pack == pack {
                    from_that_pack.push(&entry.key);
                }
            }
        }
        if with_that_key.is_empty() { from_that_pack } else { with_that_key }
    }

    /// The entry that `name` is a misspelling of, with its name.
    pub fn suggest(&self, kind: Option<Kind>, name: &str) -> Option<Suggestion<(&Key, &str)>> {
        let spellings = self.spellings.get_or_init(|| Spellings::new(self.claims.keys().cloned()));
        let written = Spelling::new(fold(name));
        let as_long = spellings.about_as_long_as(&written);
        if !self.spend(as_long.len()) {
            return None;
        }
        let mut near: Vec<_> = as_long.iter().filter(|other| written.may_mean(other)).collect();
        // Of two that are equally near, the same one is named in every run.
        near.sort_by_key(|spelling| &spelling.folded);

        let mut candidates = Vec::new();
        for spelling in near {
            if !self.spend(COST_OF_MEASURING) {
                break;
            }
            // Two entries are enough to make a suggestion uncertain.
            for claim in self.claims_on(&spelling.folded, kind).take(2) {
                let entry = &self.entries[claim.entry];
                candidates.push(SuggestedEntry { spelling, entry });
            }
        }

        let by_spelling = candidates.iter().map(|each| (&*each.spelling.plain, each));
        let near = closest(&written.plain, by_spelling)?;
        let SuggestedEntry { spelling, entry } = *near.value;
        Some(Suggestion {
            value: (&entry.key, &entry.name),
            is_certain: near.is_certain && is_surely_a_typo(&written.folded, &spelling.folded),
        })
    }

    /// For a new check with the same names.
    pub fn renew_budget(&self) {
        self.spent.store(0, Ordering::Relaxed);
    }

    /// Takes `cost` from the budget, and says whether any of that was left.
    fn spend(&self, cost: usize) -> bool {
        self.spent.fetch_add(cost, Ordering::Relaxed) < SUGGESTION_BUDGET
    }

    fn claims_on(&self, folded: &str, kind: Option<Kind>) -> impl Iterator<Item = &Claim> + Clone {
        let claims = self.claims.get(folded).map(SmallVec::as_slice).unwrap_or_default();
        claims.iter().filter(move |claim| kind.is_none_or(|kind| self.key_of(claim).kind == kind))
    }

    fn key_of(&self, claim: &Claim) -> &Key {
        &self.entries[claim.entry].key
    }
}

/// An entry that may have been meant, with the spelling that is near.
#[derive(Clone, Copy)]
struct SuggestedEntry<'a> {
    spelling: &'a Spelling,
    entry: &'a NamedEntry,
}

/// Two spellings of one entry are the same suggestion, and leave it certain.
impl PartialEq for SuggestedEntry<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.entry.key == other.entry.key
    }
}

/// A designer may well mean something that is not written yet, so "moose" is not surely "goose",
/// nor "robe" surely "rope".
fn is_surely_a_typo(written: &str, meant: &str) -> bool {
    if !written.matches(char::is_numeric).eq(meant.matches(char::is_numeric)) {
        return false;
    }

    let length = written.chars().count();
    let has_one_letter_replaced = strsim::hamming(written, meant) == Ok(1);
    if has_one_letter_replaced {
        return length > 4 && written.chars().next() == meant.chars().next();
    }
    match strsim::osa_distance(written, meant) {
        0 | 1 => true,
        2 => length >= 12,
        _ => false,
    }
}
