//! What the editor shows of a scene: gizmos, handles, figures and the time slider.
//!
//! Nothing here is told of a change. The [`plugin`] keeps making a [`scan`] of the edited scene,
//! which gives each node an [`outline`], written once for 2D and 3D. Where one differs from the
//! last, it is drawn anew.

mod canvas;
mod drag;
mod figures;
mod gizmos;
mod outline;
mod outlines;
mod plugin;
mod preview;
mod scan;
mod timeline;
