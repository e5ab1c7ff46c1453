use super::*;
use crate::text::Markers;

fn sketch_line(content: &[Inline]) -> String {
    let part = |inline: &Inline| match inline {
        Inline::Text(text) => text.clone(),
        Inline::Formula(formula) => format!("F({})", formula.written),
        Inline::Link { target, .. } => format!("L({target})"),
        Inline::Strong(content) => format!("B({})", sketch_line(content)),
        Inline::Emphasis(content) => format!("I({})", sketch_line(content)),
        Inline::Strike(content) => format!("S({})", sketch_line(content)),
        Inline::Code(code) => format!("C({code})"),
        Inline::Web { url, content } => format!("W({} {url})", sketch_line(content)),
        Inline::Image { path, alt, caption, options, .. } => {
            let mut parts = vec![format!("{alt}: {path}"), sketch_line(caption)];
            parts.extend(options.placement.map(|placement| placement.word().to_string()));
            parts.extend(options.width.map(|width| format!("{width}%")));
            parts.extend(options.credit.clone());
            parts.retain(|part| !part.is_empty());
            format!("P({})", parts.join("; "))
        }
        Inline::LineBreak => "⏎".into(),
        Inline::Footnote { content, .. } => format!("N({})", sketch_line(content)),
        Inline::ForTheGm => "GM".into(),
    };
    content.iter().map(part).collect()
}

fn sketch(blocks: &[Block]) -> String {
    let row = |cells: &Vec<Vec<Inline>>| {
        cells.iter().map(|cell| sketch_line(cell)).collect::<Vec<_>>().join("|")
    };
    let part = |block: &Block| match block {
        Block::Paragraph(content) => sketch_line(content),
        Block::Heading { content, .. } => format!("H({})", sketch_line(content)),
        Block::Quote(quoted) => format!("Q({})", sketch(quoted)),
        Block::Code(code) => format!("CODE({code})"),
        Block::Rule => "RULE".into(),
        Block::Break(kind) => format!("{kind:?}"),
        Block::Boxed { kind, title, body } => {
            format!("{}<{}>({})", kind.word(), sketch_line(title), sketch(body))
        }
        Block::Table { head, rows, .. } => {
            format!("T({} / {})", row(head), rows.iter().map(row).collect::<Vec<_>>().join(" / "))
        }
        Block::List { markers, items } => {
            let item = |(at, item): (usize, &Vec<Block>)| {
                format!("{}({})", markers.number(at).unwrap_or("•".into()), sketch(item))
            };
            items.iter().enumerate().map(item).collect()
        }
    };
    blocks.iter().map(part).collect::<Vec<_>>().join(" ¶ ")
}

#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, expected) in cases {
        let read = sketch(&parse(text, Notation::default()));
        if read != expected {
            wrong.push((text, read));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_unchanged(texts: &[&str]) {
    assert_read(&texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

#[test]
fn boxes() {
    assert_read(&[
        ("> [!NOTE] *Big* mules\n> Ride.\n>\n> - free", "note<I(Big) mules>(Ride. ¶ •(free))"),
        ("a\n> [!read]\n> b\nc\n\nd", "a ¶ read<>(b c) ¶ d"),
        ("> [!NOTE]\n> a\nb\n>\n> c", "note<>(a b ¶ c)"),
        ("> [!GM] It leaks.", "gm<GM>(It leaks.)"),
        (">[!gm]- Leak\r\nb", "gm<GM · Leak>(b)"),
        ("> [!READ]\n> a\n> [!GM]\n> b", "read<>(a) ¶ gm<GM>(b)"),
        ("> [!NOTE]\n> a\n> > [!GM]\n> > b\n>\n> c", "note<>(a ¶ gm<GM>(b) ¶ c)"),
        ("> [!NOTE]\n> > [!GM]\n> > b", "note<>(gm<GM>(b))"),
        ("- a\n  > [!GM]\n  > b\n- > [!READ]\n  > c\n- d", "•(a ¶ gm<GM>(b))•(read<>(c))•(d)"),
        ("a\n      > [!GM]\n      > b", "a ¶ gm<GM>(b)"),
        ("> [!NOTE]: Odds\n> | a |\n> |-|\n> | b |", "note<Odds>(T(a / b))"),
        ("> [!WARNING]\n> a", "Q([!WARNING] a)"),
        ("> \\[!GM]\n> a", "Q([!GM] a)"),
        ("```\n> [!NOTE]\n```", "CODE(> [!NOTE]\n)"),
    ]);
    let cell = parse_line("a\n> [!GM]\n> b", Notation::default());
    assert_eq!(sketch_line(&cell), "a⏎B(GM): b");
}

#[test]
fn footnotes() {
    assert_read(&[
        ("a[^1] b[^x]\n\n[^X]: *y*\n[^1]: one\ntwo\n\nc", "aN(one two) bN(I(y)) ¶ c"),
        ("a[^1] b[^1]\n[^1]: - c\n\n    d", "aN(- c⏎d) bN()"),
        ("[^1]: https://a.org\n\n**a[^1]**: b", "B(aN(https://a.org)): b"),
        ("> [!NOTE]\n> a[^1]\n>\n> [^1]: b\n>\n> c", "note<>(aN(b) ¶ c)"),
        ("a[^1] `[^2]` \\[^2]\n\n[^2]: b", "a[^1] C([^2]) [^2] ¶ [^2]: b"),
        ("a[^1]\n\n[^1]: b[^1]\n\n[^1]: c", "aN(b[^1]) ¶ [^1]: c"),
        ("![a[^1]](a.png)\n\n[^1]: b", "P(a[^1]: a.png) ¶ [^1]: b"),
    ]);
}

#[test]
fn breaks() {
    assert_read(&[
        ("a\n{page-break}\nb\n\n{Column-Break}", "a ¶ Page ¶ b ¶ Column"),
        ("{page-break}", "Page"),
        ("1. a\n   {column-break}\n2. b", "1(a) ¶ Column ¶ 2(b)"),
        ("> {page-break}\n\n- {page-break}", "Q({page-break}) ¶ •({page-break})"),
        ("\\{page-break}", "{page-break}"),
    ]);
    assert_unchanged(&["a {page-break}", "{pagebreak}"]);
}

#[test]
fn the_options_of_pictures() {
    assert_read(&[
        (
            "![a](a.png \"*B* (c)\"){wide credit=\"D_e_ *f*\"}",
            "P(a: a.png; I(B) (c); wide; D_e_ *f*)",
        ),
        (
            "![a](a b.png) {Left, width=30%}{credit='O'Hara'} c",
            "P(a: a b.png; left; 30%; O'Hara) ¶ c",
        ),
        ("a ![b](b.png){width=5%} c", "a P(b: b.png; 5%) c"),
        ("a ![b](b.png){page} c", "a ¶ P(b: b.png; page) ¶ c"),
        ("a ![b](b.png){right}", "P(b: b.png; right) ¶ a"),
        ("![a][m]{wide}\n\n[m]: a.png \"B\"", "P(a: a.png; B; wide)"),
        ("![a](a.png){wied}", "P(a: a.png){wied}"),
        ("![a](a.png){wide width=400%}", "P(a: a.png){wide width=400%}"),
    ]);
}

#[test]
fn formulas_and_prose_survive() {
    assert_read(&[
        ("[sum]*3 ft by [dice]*2", "F([sum]*3) ft by F([dice]*2)"),
        ("[sum](rounded) **[dice]** *hard*", "F([sum])(rounded) B(F([dice])) I(hard)"),
        ("[dice]: minutes", "F([dice]): minutes"),
        (r"\[dice] [sic] [HD](max)", "[dice] [sic] [HD](max)"),
        (
            "[x](javascript:alert(1)) [y](https://y.org)",
            "[x](javascript:alert(1)) W(y https://y.org)",
        ),
        ("[](https://y.org)", "W(https://y.org https://y.org)"),
        ("<b>[[Dagger]] *now*</b>\n<div>", "<b>L(Dagger) I(now)</b> <div>"),
        ("      indented *text*\n      goes on", "indented I(text) goes on"),
        ("a &#xFDD0; b", "a  b"),
    ]);
}

#[test]
fn stars_multiply() {
    assert_unchanged(&[
        "1d6*10 gp and 2d6*100 sp",
        "(1d6+1)*10 or (2d6)*(HD)",
        "HD*2 and 3*level",
        "STR*DEX and length*width*height",
        "10'*10' and 5'*5', d%*10 and 50%*2",
        "2**3 and 4**2",
        "½*level or ¼*level",
        "１ｄ６*１０金貨とレベル*2",
        "Sword* and axe*",
        "1d6 *10 gp and 2d6* 100 sp",
        "1d6 (4) *10 gp and 2d6 (7)* 100 sp",
    ]);
    assert_read(&[
        ("*take 1d6*10 gp*, **2*HD** or ***3*4***", "I(take 1d6*10 gp), B(2*HD) or I(B(3*4))"),
        ("*add STR*DEX here*", "I(add STR*DEX here)"),
        ("*Fireball*s, then re*roll*.", "I(Fireball)s, then reI(roll)."),
        ("\"*Run*\" (*now*) *1* *a*(b)", "\"I(Run)\" (I(now)) I(1) I(a)(b)"),
        ("`1*2*3` <https://a.org/1*2*3>", "C(1*2*3) W(https://a.org/1*2*3 https://a.org/1*2*3)"),
    ]);
}

#[test]
fn tildes_and_blanks_are_text() {
    assert_unchanged(&["(~5 or 10~)", "Name (____), trade (____)", "HP: __/__, at _:_"]);
    assert_read(&[
        ("~~gone~~ ___both___", "S(gone) I(B(both))"),
        ("a\n\n~~~ The End ~~~\n\n*b*", "a ¶ ~~~ The End ~~~ ¶ I(b)"),
        ("a\n\n~~~\n\nb\n\n~~~\n\nc", "a ¶ ~~~ ¶ b ¶ ~~~ ¶ c"),
        ("~~~\n1*2 [[x|y]] <br>\n~~~", "CODE(1*2 [[x|y]] <br>\n)"),
        ("```Go North\nx\n```\n\n```toml\ny\n```", "CODE(Go North\nx\n) ¶ CODE(y\n)"),
        ("a\n\n___\n\nb", "a ¶ RULE ¶ b"),
    ]);
}

#[test]
fn emphasis_needs_no_space_beside_cjk_punctuation() {
    assert_read(&[
        ("**注意：**火は消えない。", "B(注意：)火は消えない。"),
        ("火は**「強い」**と*「弱い」*が", "火はB(「強い」)とI(「弱い」)が"),
        ("**주의(불)**는 **一**。**二**", "B(주의(불))는 B(一)。B(二)"),
        ("火は*強い*が**2倍**", "火はI(強い)がB(2倍)"),
        ("**Range:**30 ft", "B(Range:)30 ft"),
    ]);
}

#[test]
fn one_line_starts_no_block() {
    let texts = [
        "+ 1 to hit",
        "- 2",
        "1. x",
        "20.",
        "# of dice",
        "> 3",
        "---",
        "* 2",
        "***",
        "_ _ _",
        "[a]: b",
        "-",
    ];
    assert_unchanged(&texts);
    for text in texts {
        assert_eq!(sketch_line(&parse_line(text, Notation::default())), text);
    }
    assert_read(&[("**Save** or fall", "B(Save) or fall"), ("_Save_", "I(Save)"), (" ", "")]);
}

#[test]
fn a_sign_before_a_number_is_no_marker() {
    assert_read(&[
        ("Gain:\n+ 1 STR\n- 2 DEX\n+ d6 HP", "Gain:⏎+ 1 STR⏎- 2 DEX⏎+ d6 HP"),
        ("- 2 daggers\n- 1 rope", "•(2 daggers)•(1 rope)"),
        ("+ rope\n+ lamp", "•(rope)•(lamp)"),
        ("+ Stealth\n- Charisma", "+ Stealth⏎- Charisma"),
        ("+1 STR\n-1 DEX", "+1 STR⏎-1 DEX"),
        ("You gain\n+1 to hit.", "You gain +1 to hit."),
        ("- rope\n  + long", "•(rope ¶ •(long))"),
        ("> 10 coins: rich\n> 5: fine\n< 5: poor", "> 10 coins: rich⏎> 5: fine⏎< 5: poor"),
        ("> 3 went in,\n> none came out", "Q(3 went in, none came out)"),
        ("- # of dice\n- range", "•(# of dice)•(range)"),
        ("- + 1 to hit\n- - 2 to saves\n- > 10 coins", "•(+ 1 to hit)•(- 2 to saves)•(> 10 coins)"),
        (">10 coins\n\n>= 5 coins\n\n> Said he.", ">10 coins ¶ >= 5 coins ¶ Q(Said he.)"),
        ("a\n\n>>>>>>>>\n\n>>> B <<<\n\n###\n", "a ¶ >>>>>>>> ¶ >>> B <<< ¶ ###"),
        ("> a\n>\n> b", "Q(a ¶ b)"),
    ]);
}

#[test]
fn lists_keep_their_numbers() {
    assert_read(&[
        ("1. a\n3. b\n6. c", "1(a)3(b)6(c)"),
        ("1. a\n1. b\n1. c", "1(a)2(b)3(c)"),
        ("3) a\n2) b\n1) c", "3(a)2(b)1(c)"),
        ("1. Rat\n2-3. Bat\n4. Cat\n5+. Dog", "1. Rat⏎2-3. Bat⏎4. Cat⏎5+. Dog"),
        ("> 99. a\n> 00. b", "Q(99(a)00(b))"),
        ("4. a\n5. b\n   1. c\n   7. d", "4(a)5(b ¶ 1(c)7(d))"),
    ]);
    assert_eq!(Markers::from_numbers(vec!["4".into(), "5".into()]), Markers::CountFrom(4));
}

#[test]
fn only_a_definition_in_use_is_markup() {
    assert_read(&[
        (
            "- [Fire]: Burns\n- [Cold]: 1d8 (slowed)\n\n> [Note]: Smolders",
            "•([Fire]: Burns)•([Cold]: 1d8 (slowed)) ¶ Q([Note]: Smolders)",
        ),
        ("[Fire]: Burns\n\nAll [Fire] spells.", "[Fire]: Burns ¶ All [Fire] spells."),
        ("[Source]: https://a.org\n", "[Source]: https://a.org"),
        (
            "See [it][b]: yes.\n\n[a]: https://a.org\n[B]: https://b.org",
            "See W(it https://b.org): yes. ¶ [a]: https://a.org",
        ),
        (
            "[a] ![m][2]\n\n[a]: www.a.org\n[a]: twice\n[2]: map.png",
            "W(a https://www.a.org) P(m: map.png) ¶ [a]: twice",
        ),
        ("Odd[^1]\n\n[^1]: Very", "OddN(Very)"),
        ("```\n[a]: b\n```", "CODE([a]: b\n)"),
    ]);
}

#[test]
fn a_table_keeps_every_cell() {
    assert_read(&[
        ("| a | b |\n|---|---|\n| [[x|y]] | z |", "T(a|b / L(x)|z)"),
        (
            "| a |\n|---|\n| b | _c_ | - d\\|e |\n| f |\n| g | |",
            "T(a|| / b|I(c)|- d|e / f|| / g||)",
        ),
        ("> a | b\n> -|-\n> 1 | 2 | 3", "Q(T(a|b| / 1|2|3))"),
        ("|a|\n|-|\n|0|1|2|3|4|5|6|7|8|9|10|", "T(a|||||||| / 0|1|2|3|4|5|6|7|8|9|10)"),
    ]);
}

#[test]
fn br_breaks_a_line() {
    assert_read(&[
        ("a<br>b <BR /> c<br/><br>d<br>", "a⏎b⏎c⏎⏎d"),
        ("a\n\n<br>\n*b*", "a ¶ I(b)"),
        (r"`<br>` \<br>", "C(<br>) <br>"),
    ]);
}

#[test]
fn a_path_may_have_spaces() {
    assert_read(&[
        ("![Plan](cellar map.png)", "P(Plan: cellar map.png)"),
        (
            "![a](art/Scan 2 (1).JPG \"T\") ![b](<b c.png>)",
            "P(a: art/Scan 2 (1).JPG; T) ¶ P(b: b c.png)",
        ),
        ("Ha![sic](or so) (see b.png)", "Ha![sic](or so) (see b.png)"),
    ]);
    let found = survey("![a](a.png) ![b](b c.png)", Notation::default()).images;
    let found: Vec<_> =
        found.iter().map(|image| (&*image.path, image.range.clone(), image.is_certain)).collect();
    assert_eq!(found, [("a.png", 5..10, true), ("b c.png", 17..24, false)]);
}

#[test]
fn the_parser_is_shown_no_more_nesting_than_it_takes_to_refuse_a_text() {
    for marker in [">", "> ", "- ", "> - "] {
        let text = format!("{}deep\n{}", marker.repeat(5_000), "more\n".repeat(50));
        let shielded = super::shield(&text, Notation::default());
        let events = shielded.events(&shielded.source);
        let opened = events.filter(|(event, _)| matches!(event, pulldown_cmark::Event::Start(_)));
        assert!(opened.count() < 200, "{marker}");
        assert!(survey(&text, Notation::default()).too_deep, "{marker}");
    }
    let rule = format!("Above\n\n{}\n", "- ".repeat(500));
    assert!(!survey(&rule, Notation::default()).too_deep);
}

#[test]
fn deep_nesting_is_noticed_and_survived() {
    let text = format!("{} deep\n", ">".repeat(50_000));
    assert!(survey(&text, Notation::default()).too_deep);
    assert!(sketch(&parse(&text, Notation::default())).contains("deep"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        ..Default::default()
    })]
    /// Whatever the signs around them may mean, letters are never markup.
    #[test]
    fn no_letter_is_lost_among_any_signs(
        text in concat!(
            r"(([-+*>#|]|1\.|\|-\|\n|\[|\]:|\]\(|```|~~~|<br>|\n\n)?",
            r#" ?[-_~`!"()<>\[\]\\:=\n]?[éñøþ火]?){1,25}"#,
        )
    ) {
        // A picture's path is markup.
        proptest::prop_assume!(!text.contains("!["));
        let read = sketch(&parse(&text, Notation::default()));
        let is_letter = |c: char| "éñøþ火".contains(c);
        let letters = |text: &str| text.matches(is_letter).collect::<String>();
        proptest::prop_assert_eq!(letters(&read), letters(&text));
    }
}

/// Lines that mix every mark, each with a letter of its own.
fn marked_text() -> impl proptest::strategy::Strategy<Value = String> {
    use proptest::strategy::Strategy;
    let line = concat!(
        r"( {0,5}(>|> |- |2\. |\+ )){0,3} {0,5}",
        r"(\[!(GM|gm|NOTE|READ)\] ?@?|\[\^[12]\]: @|@\[\^[12]\]|\{page-break\}|# @|\+ 1 @|@|@||)",
    );
    proptest::collection::vec(line, 1..9).prop_map(|lines| {
        let lettered =
            lines.iter().zip('α'..).map(|(line, letter)| line.replace('@', &letter.to_string()));
        lettered.collect::<Vec<_>>().join("\n")
    })
}

fn greek_letters(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().filter(|c| ('α'..='ω').contains(c)).collect();
    letters.sort_unstable();
    letters
}

/// The letters in the GM's boxes, but for footnotes, which may be public too.
fn letters_for_the_gm(blocks: &[Block]) -> String {
    let mut letters = String::new();
    for block in blocks {
        match block {
            Block::Boxed { kind: crate::text::BoxKind::Gm, .. } => block.visit_lines(&mut |line| {
                for inline in line {
                    if let Inline::Text(text) = inline {
                        letters.push_str(text);
                    }
                }
            }),
            Block::Boxed { body, .. } | Block::Quote(body) => letters += &letters_for_the_gm(body),
            Block::List { items, .. } => letters += &letters_for_the_gm(&items.concat()),
            _ => {}
        }
    }
    letters
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 5000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        ..Default::default()
    })]
    #[test]
    fn the_gm_gets_every_letter_and_players_none_from_the_gms_boxes(text in marked_text()) {
        let blocks = parse(&text, Notation::default());
        proptest::prop_assert_eq!(greek_letters(&sketch(&blocks)), greek_letters(&text));

        let public = crate::text::without_secrets(&text);
        let secret = greek_letters(&letters_for_the_gm(&blocks));
        proptest::prop_assert!(!public.contains(&secret[..]), "{public:?}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 5_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_line_is_read_alike_with_and_without_the_parser(
        text in r"([ -~]| |\u{a0}|é|1\.|- |\[dice\]|\[sum\]|\[\[a b\]\]|\]\(|d6|www\.x\.org|https://x){1,7}",
    ) {
        let notation = Notation::default();
        assert_eq!(parse(&text, notation), parse_markdown(&text, notation), "in {text:?}");
    }
}
