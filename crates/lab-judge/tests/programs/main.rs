//! Building and running real programs.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod confinement;
mod languages;
mod obstacles;
mod other_compilers;
mod panes;
mod problems;
mod runaways;
mod sources;
mod support;
