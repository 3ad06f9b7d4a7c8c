//! The figures. They use only black, white and greys, since most reports are printed without
//! colour.

mod axes;
mod cost;
mod drawing;
mod flowchart;
mod modules;
mod plot;
mod printed_plot;
mod svg;
mod terminal;
mod text;
mod trace;
mod views;

pub(crate) use cost::cost_plot;
pub(crate) use drawing::{Drawing, Grey, Paint, Point, Shape, Stroke};
pub(crate) use flowchart::{flowchart, function_flowchart};
pub(crate) use modules::modules;
pub(crate) use plot::{plot, survey_plot};
pub(crate) use printed_plot::PrintedPlot;
pub(crate) use terminal::{session, terminal};
pub(crate) use text::{Anchor, Font};
pub(crate) use trace::{Trace, storyboard};
pub(crate) use views::draw as draw_views;

/// The views of one moment, as an SVG picture.
pub fn views_as_svg(views: &[lab_kit::view_model::ViewData<String>]) -> String {
    draw_views(views).svg()
}

/// The usual width of a page's text, in pixels. A wider figure is scaled down.
const PAGE_WIDTH: f64 = 600.0;
