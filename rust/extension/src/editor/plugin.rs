//! The editor's way in. Godot adds it by itself, so there is nothing to enable.

use std::time::{Duration, Instant};

use glam::DAffine3;
use godot::classes::editor_plugin::CustomControlContainer;
use godot::classes::{
    Camera3D, Control, EditorInterface, EditorPlugin, IEditorPlugin, Input, InputEvent,
};
use godot::prelude::*;
use indexmap::IndexMap;

use super::canvas::Canvas;
use super::figures::CozyFigures;
use super::gizmos::CozyGizmos;
use super::outline::Outline;
use super::outlines::Kind;
use super::preview::{Disguises, FreeBodies};
use super::survey::Brief;
use super::timeline::Timeline;
use crate::engine::inspector;
use crate::sketch::{Easel, Lens};

const BARS: [CustomControlContainer; 2] =
    [CustomControlContainer::CANVAS_EDITOR_BOTTOM, CustomControlContainer::SPATIAL_EDITOR_BOTTOM];
/// The least time between two surveys of a scene in which nothing changes.
const IDLE_PERIOD: Duration = Duration::from_millis(200);

/// Used by Cozy Physics itself, for its gizmos, its figures and its time slider.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
pub struct CozyEditorPlugin {
    base: Base<EditorPlugin>,
    tools: Option<Tools>,
    /// Whether the library came to a scene that was already open.
    is_late: bool,
}

struct Tools {
    canvas: Canvas,
    gizmos: Gd<CozyGizmos>,
    figures: Gd<CozyFigures>,
    /// In 2D and in 3D.
    timelines: [Timeline; 2],
    free_bodies: FreeBodies,
    disguises: Disguises,
    /// The scene, the selection and the time of the last survey.
    surveyed: (Option<InstanceId>, Vec<InstanceId>, f64),
    /// When the next is due while the user is at work, and when otherwise.
    due: [Instant; 2],
    cameras: Vec<Transform3D>,
}

#[godot_api]
impl IEditorPlugin for CozyEditorPlugin {
    fn enter_tree(&mut self) {
        let tools = Tools::new();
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
        tools.disguises.replace(Default::default());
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
        object.try_cast::<Node2D>().is_ok_and(|node| Kind::of(&node.upcast()).is_some())
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        let Some((tools, event)) = self.tools.as_mut().zip(event) else { return false };
        let (is_ours, ended) = tools.canvas.take_input(event);
        // The editor answers a new step in its history by calling back.
        let _released = self.base_mut();
        ended.and_then(|(drag, is_kept)| drag.end(is_kept));
        is_ours
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let easel = overlay.and_then(|it| easel(&it, Lens::Flat(Canvas::transform())));
        if let Some((tools, easel)) = self.tools.as_ref().zip(easel) {
            tools.canvas.paint(&easel);
        }
    }

    /// A gizmo has no words, so those are painted here.
    fn forward_3d_force_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        let easel = overlay.and_then(|overlay| {
            let view = overlay.get_parent()?;
            easel(&overlay, Lens::Camera(cameras().find(|it| view.is_ancestor_of(it))?))
        });
        if let Some((tools, easel)) = self.tools.as_ref().zip(easel) {
            tools.gizmos.bind().outlines.values().for_each(|it| easel.paint_captions(&it.sketch));
        }
    }
}

impl Tools {
    fn new() -> Self {
        Self {
            canvas: Canvas::default(),
            gizmos: CozyGizmos::with_materials(),
            figures: CozyFigures::new_gd(),
            timelines: [2, 3].map(Timeline::new),
            free_bodies: FreeBodies::default(),
            disguises: Disguises::default(),
            surveyed: Default::default(),
            due: [Instant::now(); 2],
            cameras: Vec::new(),
        }
    }

    /// Says whether what is painted over the views is out of date.
    fn update(&mut self, delta: f64) -> bool {
        let editor = EditorInterface::singleton();
        let root = editor.get_edited_scene_root().filter(|it| it.is_inside_tree());
        let scene = root.as_ref().map(Gd::instance_id);
        if scene != self.surveyed.0 {
            self.timelines.iter_mut().for_each(Timeline::rewind);
        }
        let time = self.timelines.iter_mut().map(|it| it.advance(delta)).fold(0.0, f64::max);
        let selected = editor.get_selection().map(|it| it.get_selected_nodes()).unwrap_or_default();
        let wanted = (scene, selected.iter_shared().map(|it| it.instance_id()).collect(), time);

        let (start, is_idle) = (Instant::now(), !Input::singleton().is_anything_pressed());
        let mut has_changed = false;
        if wanted != self.surveyed || start >= self.due[usize::from(is_idle)] {
            self.surveyed = wanted;
            has_changed = self.survey(root);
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
        let has_words = gizmos.outlines.values().any(|it| !it.sketch.captions.is_empty());
        let cameras = cameras().filter(|_| has_words).map(|it| it.get_transform()).collect();
        has_changed | (std::mem::replace(&mut self.cameras, cameras) != self.cameras)
    }

    fn survey(&mut self, root: Option<Gd<Node>>) -> bool {
        let mut brief = Brief {
            selection: &self.surveyed.1,
            time: self.surveyed.2,
            free_bodies: &mut self.free_bodies,
            disguises: Default::default(),
            surveys: Default::default(),
        };
        root.iter().for_each(|root| brief.visit(root, DAffine3::IDENTITY));
        self.disguises.replace(brief.disguises);
        for (timeline, survey) in self.timelines.iter_mut().zip(&brief.surveys) {
            let [longest, selected] = survey.years;
            timeline.fit(if selected > 0.0 { selected } else { longest });
        }
        let [flat, solid] = brief.surveys.map(|survey| survey.outlines);
        let mut changed = exchange(&mut self.canvas.outlines, flat);
        changed.extend(exchange(&mut self.gizmos.bind_mut().outlines, solid));
        for &node in &changed {
            Gd::<Node3D>::try_from_instance_id(node).iter_mut().for_each(|it| it.update_gizmos());
        }
        if !changed.is_empty() {
            // A warning may depend on a property of the parent, of which no node is told.
            let selected =
                self.surveyed.1.iter().filter_map(|&it| Gd::<Node>::try_from_instance_id(it).ok());
            for node in selected.filter(|it| Kind::of(it) == Some(Kind::Ship)) {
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

fn easel(overlay: &Gd<Control>, lens: Lens) -> Option<Easel> {
    let (font, scale) = (overlay.get_theme_default_font()?, editor_scale());
    Some(Easel { canvas: overlay.get_canvas_item(), lens, font, scale })
}

/// A reload drops every world. The nodes join new ones as they do when their tab is chosen.
fn re_enter_scene() -> Option<()> {
    let root = EditorInterface::singleton().get_edited_scene_root()?;
    let mut stage = root.get_parent()?;
    stage.remove_child(&root);
    stage.add_child(&root);
    Some(())
}
