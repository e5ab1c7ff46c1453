{# The GM's screen: the rules in brief, then the entries that are tagged `screen` or named. -#}
{% include "style.typ" %}
#set text(size: 9.5pt, number-type: "lining")
#set par(justify: false, leading: 0.45em, spacing: 0.7em)
{% include "custom.typ" %}
#set document(title: "{{ title }}")
#let screen-columns = {% if paper.small %}3{% else %}4{% endif %}
#let screen-margin = 9mm
#let screen-gutter = 5mm
#set page(
  width: {{ paper.height }}, height: {{ paper.width }}, margin: (rest: screen-margin, bottom: screen-margin + 3mm),
  columns: screen-columns, header: none, footer-descent: 2mm,
  footer: context text(size: 7.5pt, fill: faint)[
    #smallcaps[{{ pack.title | truncate(length=80) }}] #h(1fr) #if counter(page).final().first() > 1 { counter(page).display() }
  ],
)
#set columns(gutter: screen-gutter)

// A short panel stays in one piece, so that the eye finds all of it under its title.
#let panel(title, body) = context {
  let whole = {
    block(
      width: 100%, sticky: true, below: 0.55em, inset: (bottom: 0.3em), stroke: (bottom: 0.8pt + accent),
      text(size: 1.25em, weight: "bold", fill: accent, hyphenate: false, title),
    )
    body
  }
  let width = (page.width - 2 * screen-margin + screen-gutter) / screen-columns - screen-gutter
  block(width: 100%, above: 1.3em, breakable: measure(whole, width: width).height > page.height * 0.4, whole)
}
{% for panel in panels %}
#panel[{{ panel.title }}][
{{ panel.text }}
]
{% endfor %}
{%- for entry in entries %}
#panel[{{ entry.name }}][
{{ <entry_body entry /> }}
]
{% endfor %}
