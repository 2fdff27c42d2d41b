//! The time slider under the 2D or the 3D view.

use godot::classes::control::{FocusMode, SizeFlags};
use godot::classes::{Button, EditorInterface, HBoxContainer, HSlider, Label, SpinBox};
use godot::prelude::*;

pub struct Timeline {
    pub bar: Gd<HBoxContainer>,
    play: Gd<Button>,
    slider: Gd<HSlider>,
}

impl Timeline {
    pub fn new(axes: usize) -> Self {
        let (mut label, mut play) = (Label::new_alloc(), Button::new_alloc());
        label.set_text("Orbits");
        play.set_toggle_mode(true);
        play.set_theme_type_variation("FlatButton");
        play.set_focus_mode(FocusMode::NONE);
        play.set_tooltip_text("Let the preview run.");
        let theme = EditorInterface::singleton().get_editor_theme();
        play.set_button_icon(theme.and_then(|it| it.get_icon("Play", "EditorIcons")).as_ref());

        let (mut slider, mut number) = (HSlider::new_alloc(), SpinBox::new_alloc());
        slider.set_name(&format!("CozyTime{axes}D"));
        slider.set_h_size_flags(SizeFlags::EXPAND_FILL);
        slider.set_v_size_flags(SizeFlags::SHRINK_CENTER);
        slider.set_focus_mode(FocusMode::NONE);
        slider.set_tooltip_text(
            "Shows where planets and ships will be, for one orbit of the selected one or of the \
             slowest.\nThe scene is not changed. Go back to 0 to drag handles.",
        );
        slider.set_step(0.001);
        slider.set_allow_greater(true);
        slider.share(&number);
        number.set_suffix("s");
        number.set_custom_arrow_step(1.0);

        let mut bar = HBoxContainer::new_alloc();
        let parts: [Gd<Node>; 4] =
            [label.upcast(), play.clone().upcast(), slider.clone().upcast(), number.upcast()];
        parts.iter().for_each(|part| bar.add_child(part));
        bar.hide();
        Self { bar, play, slider }
    }

    /// Runs on by `delta` if it is playing, and gives its time.
    pub fn advance(&mut self, delta: f64) -> f64 {
        if !self.bar.is_visible_in_tree() {
            self.rewind();
        } else if self.play.is_pressed() {
            let time = (self.slider.get_value() + delta) % self.slider.get_max();
            self.slider.set_value(time);
        }
        self.slider.get_value().min(1e9)
    }

    pub fn rewind(&mut self) {
        self.play.set_pressed(false);
        self.slider.set_value(0.0);
    }

    /// With no `span`, nothing in the scene moves, and the bar is hidden.
    pub fn fit(&mut self, span: f64) {
        self.bar.set_visible(span > 0.0);
        if span > 0.0 {
            self.slider.set_max(span.ceil());
        }
    }
}
