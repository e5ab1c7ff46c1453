// Columns under a spanning title, for the book and for pages of entries.

#let gutter = {% if paper.small %}5mm{% else %}7mm{% endif %}
#let column-height(body, width, count: 2) = measure(body, width: (width - (count - 1) * gutter) / count).height

// Typst fills the first column before it starts the second. This is about the least height at which
// all hold the text, or none if that is over the limit. Text that overflows measures the full height.
#let even-height(body, width, limit, count) = {
  let share = column-height(body, width, count: count) / count
  if count * share < 6 * text.size { return count * share + 1pt }
  for slack in (1.5, 4, 8, 14) {
    let height = share + slack * text.size
    if height > limit { break }
    if measure(columns(count, gutter: gutter, body), width: width, height: height).height < height - 0.01pt { return height }
  }
}

// A short text gets even columns, in one piece with its title. A long one flows, and starts only where
// a good part of the page is left. Measuring is slow, so `long` skips it.
#let column-run(title, body, count: 2, long: false, even-up-to: 0.6) = layout(room => {
  let height = if not long { even-height(body, room.width, even-up-to * room.height, count) }
  if height == none {
    let reserve = 0.25 * room.height
    block(breakable: false, below: 0pt, title + v(reserve))
    v(-reserve)
    block(above: 0pt, columns(count, gutter: gutter, body))
  } else {
    block(breakable: false, below: 0pt, sticky: true, title)
    block(breakable: false, above: 0pt, height: height, columns(count, gutter: gutter, body))
  }
})

// A wide table interrupts the columns, and takes the headings just before it along.
#let in-columns(title, body, ..settings) = {
  let is-space(piece) = piece.func() in (parbreak, [ ].func())
  let is-wide(piece) = piece.at("label", default: none) == <wide-table>
  let pieces = body.at("children", default: ())
  if not pieces.any(is-wide) { return column-run(title, body, ..settings) }
  let run = ()
  for piece in pieces {
    if not is-wide(piece) { run.push(piece); continue }
    while run != () and (is-space(run.last()) or run.last().at("sticky", default: false)) { piece = run.pop() + piece }
    if run != () { column-run(title, run.join()) } else if title != none { block(sticky: true, below: 0pt, title) }
    piece
    (title, run) = (none, ())
  }
  if not run.all(is-space) { column-run(none, run.join()) }
}

// The title over the columns.
#let spanning-title(body, number: none) = block(width: 100%, inset: (bottom: 1.3em), {
  set par(justify: false, leading: 0.45em)
  block(width: 100%, inset: (bottom: 0.7em), stroke: (bottom: 1pt + accent), {
    set text(size: if plain([#body]).len() > 60 { 1.4em } else { 2.4em }, weight: "regular", hyphenate: false)
    if number != none { text(fill: accent, number) + h(0.5em) }
    body
  })
})
