//! The table of figures at the top of the inspector.

use godot::classes::control::{MouseFilter, SizeFlags};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    EditorInspectorPlugin, GridContainer, IEditorInspectorPlugin, Label, PanelContainer,
};
use godot::prelude::*;

use super::outline::Figure;
use super::outlines::OutlineKind;
use crate::engine::Handle;

/// Used by Cozy Physics itself, to show figures in the inspector.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
pub struct CozyFigures {
    base: Base<EditorInspectorPlugin>,
    /// The inspector frees a table when it shows something else.
    tables: Vec<FigureTable>,
}

struct FigureTable {
    node: InstanceId,
    grid: Handle<GridContainer>,
    shown: Vec<Figure>,
}

impl CozyFigures {
    pub fn show<'a>(&mut self, figures_of: impl Fn(InstanceId) -> &'a [Figure]) {
        self.tables.retain(|table| table.grid.get().is_some());
        self.tables.iter_mut().for_each(|table| table.fill(figures_of(table.node)));
    }
}

impl FigureTable {
    fn fill(&mut self, figures: &[Figure]) {
        let Some(mut grid) = self.grid.get().filter(|_| self.shown != figures) else { return };
        self.shown = figures.to_vec();
        grid.get_children().iter_shared().for_each(Gd::free);
        for Figure { name, value, help } in figures {
            for (text, alpha) in [(*name, 0.7), (value, 1.0)] {
                let mut label = Label::new_alloc();
                label.set_text(text);
                label.set_tooltip_text(*help);
                label.set_mouse_filter(MouseFilter::PASS);
                label.set_autowrap_mode(AutowrapMode::WORD_SMART);
                label.set_h_size_flags(SizeFlags::EXPAND_FILL);
                label.set_self_modulate(Color::WHITE.with_alpha(alpha));
                grid.add_child(&label);
            }
        }
        if let Some(mut panel) = grid.get_parent_control() {
            panel.set_visible(!figures.is_empty());
        }
    }
}

#[godot_api]
impl IEditorInspectorPlugin for CozyFigures {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.and_then(|it| OutlineKind::of(&it.try_cast().ok()?)).is_some()
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(node) = object.map(|it| it.instance_id()) else { return };
        let (mut panel, mut grid) = (PanelContainer::new_alloc(), GridContainer::new_alloc());
        grid.set_name("CozyFigures");
        grid.set_columns(2);
        grid.add_theme_constant_override("v_separation", 0);
        panel.add_child(&grid);
        panel.hide();
        let mut table = FigureTable { node, grid: Handle::of(&grid), shown: Vec::new() };
        // An inspector that is only refreshed must not jump.
        self.tables.iter().filter(|it| it.node == node).for_each(|it| table.fill(&it.shown));
        self.tables.push(table);
        self.base_mut().add_custom_control(&panel);
    }
}
