// The look of the report. The settings that it uses are above it, and the text is below.

#let latin = fonts.latin.map(name => if lang == "zh" { (name: name, covers: "latin-in-cjk") } else { name })
#let indent = if lang == "zh" { 2em } else { 0em }
#let leading = (1.2 * line-spacing - 1) * 1em

#set document(title: report-title, date: none)
#set page(paper: "a4", margin: margins)
#set text(font: latin + fonts.body, size: font-size, lang: lang, top-edge: 0.82em, bottom-edge: -0.18em)
#set par(leading: leading, spacing: if lang == "zh" { leading } else { leading + 0.5em }, justify: lang == "zh")
#set list(indent: indent)
#set enum(indent: indent)

// A word that is longer than this may break anywhere, or it could run off the page.
#show regex("[!-~]{40,}"): word => word.text.clusters().map(box).join()

#show heading: set text(font: latin + fonts.heading, weight: if lang == "zh" { "medium" } else { "bold" })
#show heading: set block(above: 1.4em, below: 1em)
// A chapter starts a new page, unless that would leave this page nearly empty. The invisible block
// fits only if two thirds of the page are free.
#show heading.where(level: 1): it => {
  let room = (29.7cm - margins.top - margins.bottom) * 2 / 3
  if it.outlined {
    block(breakable: false, height: room, above: 2.4em, below: 0pt)
    v(-room)
  } else {
    pagebreak(weak: true)
  }
  block(width: 100%, sticky: true, above: 0pt, below: 1.3em, align(center, text(16pt, it)))
}
#show heading.where(level: 1): set text(16pt)
#show heading.where(level: 2): set text(14pt)
#show heading.where(level: 3): set text(12pt)
#show outline.entry: set block(above: 0.55em)
#show outline.entry.where(level: 1): set block(above: 1em)
#show outline.entry.where(level: 1): set text(font: latin + fonts.heading)

#let paragraph(body) = par(first-line-indent: (amount: indent, all: true), body)
#let code(body) = text(font: fonts.code, size: 0.82em, body)
#let citation(body) = super(typographic: false, body)
#let passed = text.with(fill: rgb("17692f"))
#let failed = text.with(fill: rgb("b3261e"), weight: "bold")

#let comment = text.with(fill: rgb("5d6670"))
#let keyword = text.with(fill: rgb("8a2a84"), weight: "bold")
#let literal = passed
#let name = text.with(fill: rgb("1d4e89"))
#let missing = passed
#let extra = text.with(fill: rgb("b3261e"))

#let caption(body, sticky: true) = if body != none {
  block(width: 100%, sticky: sticky, above: if sticky { 1.3em } else { 0.7em }, below: 0.7em, {
    set par(justify: false, leading: 0.4em)
    align(center, text(10.5pt, body))
  })
}

#let picture(title, path, width) = block(width: 100%, breakable: false, above: 1.3em, below: 1.3em, {
  align(center, image(path, width: width))
  caption(title, sticky: false)
})

// Three horizontal lines, as Chinese journals print them.
#let ruled(title, is-short, has-breaks, columns, header, ..cells) = block(breakable: not is-short, above: 1.3em, below: 1.3em, {
  caption(title)
  set text(10.5pt)
  set par(justify: false, leading: 0.35em)
  set table.cell(breakable: false)
  table(
    columns: columns, inset: 4pt, stroke: (x, y) => if has-breaks and y > 1 { (top: 0.25pt) },
    table.header(table.hline(stroke: 1.2pt), ..header, table.hline(stroke: 0.6pt)),
    ..cells, table.hline(stroke: 1.2pt),
  )
})

// A line of source, which wraps under its own start.
#let numbered(number, body) = par(hanging-indent: 5em, box(width: 3em, comment(str(number))) + body)

// The first lines stay together, so that a caption is never followed by only one of them.
#let pane(label, ..lines) = {
  if label != "" { block(sticky: true, above: 0.8em, below: 0.5em, comment(weight: "bold", label)) }
  let (all, first) = (lines.pos(), calc.min(3, lines.pos().len()))
  block(breakable: false, spacing: 0.3em, all.slice(0, first).join())
  all.slice(first).join()
}

#let listing(title, is-short, ..panes) = block(breakable: not is-short, above: 1.3em, below: 1.3em, {
  caption(title)
  set text(font: fonts.code, size: 7.5pt, cjk-latin-spacing: none)
  set par(justify: false, leading: 0.3em, spacing: 0.3em)
  block(width: 100%, inset: 5pt, fill: rgb("f6f7f9"), stroke: 0.5pt + rgb("bbbbbb"), panes.pos().join())
})

#let gap(body) = block(width: 100%, inset: 6pt, stroke: 0.5pt + rgb("b3261e"), failed(body))

#let running-header = if header != "" {
  block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.5pt), align(center, text(9pt, header)))
}

#let cover(logo, subtitle, result, ..fields) = page(align(center, {
  set par(justify: false)
  logo
  v(if logo == none { 3.5cm } else { 1cm })
  text(26pt, font: latin + fonts.heading, weight: "bold", report-title)
  v(0.3cm)
  text(16pt, subtitle)
  v(2.5cm)
  let row((label, value)) = (align(left, label), grid.cell(stroke: (bottom: 0.6pt), value))
  text(14pt, grid(columns: (auto, 7cm), column-gutter: 0.8em, row-gutter: 0.7em, inset: (y: 4pt), ..fields.pos().map(row).flatten()))
  v(1.5cm)
  result
}))
