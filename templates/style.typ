#set text(font: "Libertinus Serif", size: 9.5pt)
#set par(justify: true)
#let lead(body) = strong(body)
#let formula(body) = body
#let subheading(body) = block(sticky: true, strong(body))
#let ornament() = align(center)[◆]
#let web-link(url, body) = link(url, body)
#let picture(path, alt) = image(path, alt: alt)
#let cross-reference(anchor, first: true, body) = link(label(anchor), body)
#let text-table(aligns, head, rows) = table(columns: head.len(), align: aligns, table.header(..head), ..rows.flatten())
