//! The editor plugin. Godot adds it by itself, so there is nothing to enable.

use std::time::{Duration, Instant};

use glam::DAffine3;
use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{
    Camera3D, Control, EditorInterface, EditorPlugin, IEditorPlugin, Input, InputEvent,
};
use godot::prelude::*;
use indexmap::IndexMap;

use super::canvas::CanvasOutlines;
use super::figures::CozyFigures;
use super::gizmos::CozyGizmos;
use super::outline::Outline;
use super::outlines::OutlineKind;
use super::preview::{NBodyPreview, PreviewOverrides};
use super::scan::SceneScan;
use super::timeline::Timeline;
use crate::engine::inspector;
use crate::nodes::sketch::{OverlayCanvas, ScreenProjection};

const BARS: [CustomControlContainer; 2] =
    [CustomControlContainer::CANVAS_EDITOR_BOTTOM, CustomControlContainer::SPATIAL_EDITOR_BOTTOM];
/// The least time between two scans of a scene in which nothing changes.
const IDLE_PERIOD: Duration = Duration::from_millis(200);

/// Used by Cozy Physics itself, for its gizmos, its figures and its time slider.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
pub struct CozyEditorPlugin {
    base: Base<EditorPlugin>,
    tools: Option<EditorTools>,
    /// Whether the library was loaded while a scene was already open.
    is_late: bool,
}

struct EditorTools {
    canvas: CanvasOutlines,
    gizmos: Gd<CozyGizmos>,
    figures: Gd<CozyFigures>,
    /// In 2D and in 3D.
    timelines: [Timeline; 2],
    n_body: NBodyPreview,
    overrides: PreviewOverrides,
    /// The scene, the selection and the time of the last scan.
    scanned: (Option<InstanceId>, Vec<InstanceId>, f64),
    /// When the next scan is due: while a key or button is held, and otherwise.
    due: [Instant; 2],
    cameras: Vec<Transform3D>,
}

#[godot_api]
impl IEditorPlugin for CozyEditorPlugin {
    fn enter_tree(&mut self) {
        let tools = EditorTools::new();
        self.is_late = EditorInterface::singleton().get_edited_scene_root().is_some();
        let mut editor = self.base_mut();
        editor.add_node_3d_gizmo_plugin(&tools.gizmos);
        editor.add_inspector_plugin(&tools.figures);
        for (place, timeline) in BARS.into_iter().zip(&tools.timelines) {
            editor.add_control_to_container(place, &timeline.bar);
        }
        editor.set_force_draw_over_forwarding_enabled();
        drop(editor);
        self.tools = Some(tools);
    }

    fn exit_tree(&mut self) {
        let Some(mut tools) = self.tools.take() else { return };
        tools.overrides.replace(Default::default());
        let mut editor = self.base_mut();
        editor.remove_node_3d_gizmo_plugin(&tools.gizmos);
        editor.remove_inspector_plugin(&tools.figures);
        for (place, timeline) in BARS.into_iter().zip(tools.timelines) {
            editor.remove_control_from_container(place, &timeline.bar);
            timeline.bar.free();
        }
    }

    fn process(&mut self, delta: f64) {
        if std::mem::take(&mut self.is_late) {
            let _released = self.base_mut();
            re_enter_scene();
        }
        if self.tools.as_mut().is_some_and(|tools| tools.update(delta)) {
            self.base().update_overlays();
        }
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<Node2D>().is_ok_and(|node| OutlineKind::of(&node.upcast()).is_some())
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        let Some((tools, event)) = self.tools.as_mut().zip(event) else { return false };
        let (is_ours, ended) = tools.canvas.take_input(event);
        // A new undo step makes the editor call back into this plugin.
        let _released = self.base_mut();
        ended.and_then(|(drag, is_kept)| drag.end(is_kept));
        is_ours
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let canvas = overlay
            .and_then(|it| canvas_of(&it, ScreenProjection::Flat(CanvasOutlines::transform())));
        if let Some((tools, canvas)) = self.tools.as_ref().zip(canvas) {
            tools.canvas.paint(&canvas);
        }
    }

    /// A gizmo cannot show text, so captions are painted here.
    fn forward_3d_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let canvas = overlay.and_then(|overlay| {
            let view = overlay.get_parent()?;
            canvas_of(
                &overlay,
                ScreenProjection::Camera(cameras().find(|it| view.is_ancestor_of(it))?),
            )
        });
        if let Some((tools, canvas)) = self.tools.as_ref().zip(canvas) {
            tools.gizmos.bind().outlines.values().for_each(|it| canvas.paint_captions(&it.sketch));
        }
    }
}

impl EditorTools {
    fn new() -> Self {
        Self {
            canvas: CanvasOutlines::default(),
            gizmos: CozyGizmos::with_materials(),
            figures: CozyFigures::new_gd(),
            timelines: [2, 3].map(Timeline::new),
            n_body: NBodyPreview::default(),
            overrides: PreviewOverrides::default(),
            scanned: Default::default(),
            due: [Instant::now(); 2],
            cameras: Vec::new(),
        }
    }

    /// Says whether what is painted over the views is out of date.
    fn update(&mut self, delta: f64) -> bool {
        let editor = EditorInterface::singleton();
        let root = editor.get_edited_scene_root().filter(|it| it.is_inside_tree());
        let scene = root.as_ref().map(Gd::instance_id);
        if scene != self.scanned.0 {
            self.timelines.iter_mut().for_each(Timeline::rewind);
        }
        let time = self.timelines.iter_mut().map(|it| it.advance(delta)).fold(0.0, f64::max);
        let selected = editor.get_selection().map(|it| it.get_selected_nodes()).unwrap_or_default();
        let wanted = (scene, selected.iter_shared().map(|it| it.instance_id()).collect(), time);

        let (start, is_idle) = (Instant::now(), !Input::singleton().is_anything_pressed());
        let mut has_changed = false;
        if wanted != self.scanned || start >= self.due[usize::from(is_idle)] {
            self.scanned = wanted;
            has_changed = self.scan(root);
            // However large the scene, this takes a quarter of a busy editor and 2 % of an idle one.
            let [soon, late] = [4, 50].map(|factor| start.elapsed() * factor);
            self.due =
                [start + soon, start + if has_changed { soon } else { late.max(IDLE_PERIOD) }];
        }

        let gizmos = self.gizmos.bind();
        self.figures.bind_mut().show(|node| {
            let outline = self.canvas.outlines.get(&node).or(gizmos.outlines.get(&node));
            outline.map_or(&[], |it| &it.figures)
        });
        let has_captions = gizmos.outlines.values().any(|it| !it.sketch.captions.is_empty());
        let cameras = cameras().filter(|_| has_captions).map(|it| it.get_transform()).collect();
        has_changed | (std::mem::replace(&mut self.cameras, cameras) != self.cameras)
    }

    fn scan(&mut self, root: Option<Gd<Node>>) -> bool {
        let mut scan = SceneScan {
            selection: &self.scanned.1,
            time: self.scanned.2,
            n_body: &mut self.n_body,
            overrides: Default::default(),
            results: Default::default(),
        };
        root.iter().for_each(|root| scan.visit(root, DAffine3::IDENTITY));
        self.overrides.replace(scan.overrides);
        for (timeline, scan) in self.timelines.iter_mut().zip(&scan.results) {
            let [longest, selected] = scan.years;
            timeline.fit(if selected > 0.0 { selected } else { longest });
        }
        let [flat, solid] = scan.results.map(|scan| scan.outlines);
        let mut changed = exchange(&mut self.canvas.outlines, flat);
        changed.extend(exchange(&mut self.gizmos.bind_mut().outlines, solid));
        for &node in &changed {
            Gd::<Node3D>::try_from_instance_id(node).iter_mut().for_each(|it| it.update_gizmos());
        }
        if !changed.is_empty() {
            // A warning may depend on a property of the parent, of which no node is told.
            let selected =
                self.scanned.1.iter().filter_map(|&it| Gd::<Node>::try_from_instance_id(it).ok());
            for node in selected.filter(|it| OutlineKind::of(it) == Some(OutlineKind::Ship)) {
                node.get_children()
                    .iter_shared()
                    .for_each(|it| inspector::refresh_warnings(it.instance_id()));
            }
        }
        !changed.is_empty()
    }
}

/// Replaces the outlines that are `kept`, and gives the nodes for which that changes anything.
fn exchange(
    kept: &mut IndexMap<InstanceId, Outline>,
    fresh: IndexMap<InstanceId, Outline>,
) -> Vec<InstanceId> {
    let former = std::mem::replace(kept, fresh);
    let differs = |node: &&InstanceId| former.get(*node) != kept.get(*node);
    former.keys().chain(kept.keys()).filter(differs).copied().collect()
}

fn cameras() -> impl Iterator<Item = Gd<Camera3D>> {
    let editor = EditorInterface::singleton();
    (0..4).filter_map(move |view| {
        editor.get_editor_viewport_3d_ex().idx(view).done()?.get_camera_3d()
    })
}

pub(super) fn editor_scale() -> f32 {
    EditorInterface::singleton().get_editor_scale() as _
}

fn canvas_of(overlay: &Gd<Control>, projection: ScreenProjection) -> Option<OverlayCanvas> {
    let (font, scale) = (overlay.get_theme_default_font()?, editor_scale());
    Some(OverlayCanvas { canvas: overlay.get_canvas_item(), projection, font, scale })
}

/// A reload drops every world. The nodes join new ones as they do when their tab is chosen.
fn re_enter_scene() -> Option<()> {
    let root = EditorInterface::singleton().get_edited_scene_root()?;
    let mut parent = root.get_parent()?;
    parent.remove_child(&root);
    parent.add_child(&root);
    Some(())
}
