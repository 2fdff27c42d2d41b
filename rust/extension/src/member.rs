//! What most nodes do alike: they keep checked settings, and their world a copy.

use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3, Dimension, Handle, Lifecycle, inspector, report, scene, settings};
use crate::world::{Membership, World};

/// The settings of one kind of node.
pub trait Role: Clone + Send + Sync + 'static {
    /// For a world that has this many units to the metre.
    fn initial(units_per_meter: f64) -> Self;
    fn validate(&self) -> Result<(), OutOfRange>;
    /// Adds `node` to the world, or brings it up to date.
    fn publish<D: Dimension>(self, _world: &mut World<D>, _node: Handle<D::Spatial>) {}
    /// Takes `node` out of the world, unless it is one of air and water.
    fn withdraw<D: Dimension>(_world: &mut World<D>, _node: InstanceId) {}
    /// The properties that other settings override.
    fn inapplicable(&self) -> &'static [&'static str] {
        &[]
    }
}

pub struct Member<D: Dimension, S> {
    node: Handle<D::Spatial>,
    pub settings: S,
    membership: Membership<D>,
}

impl<D: Dimension, S: Role> Member<D, S> {
    pub fn new(node: &Gd<D::Spatial>) -> Self {
        // A default must not follow the project's setting, since scenes do not store it.
        let units = if D::AXES == 2 { settings::DEFAULT_PIXELS_PER_METER } else { 1.0 };
        Self {
            node: Handle::of(node),
            settings: S::initial(units),
            membership: Membership::default(),
        }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    pub fn node(&self) -> Option<Gd<D::Spatial>> {
        self.node.get()
    }

    /// Runs `work` on the world, if there is one and it is free.
    pub fn with<R>(&self, work: impl FnOnce(&mut World<D>) -> R) -> Option<R> {
        self.membership.with(work)
    }

    pub fn notify(&mut self, what: D::Notification) {
        let node = self.node;
        match D::lifecycle(what) {
            Some(Lifecycle::EnteredWorld) => {
                self.leave();
                self.membership = Membership::of(node);
                self.publish();
                self.membership.tell(World::aero_nodes_changed);
            }
            Some(Lifecycle::LeftWorld) => self.leave(),
            Some(Lifecycle::Moved) => {
                self.membership.tell(move |world| world.aero_bodies.follow_move(node.id()))
            }
            Some(Lifecycle::Toggled) | None => {}
        }
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    pub fn edit(&mut self, change: impl FnOnce(&mut S) -> Result<(), String>) {
        let mut settings = self.settings.clone();
        let checked = change(&mut settings).and_then(|()| Ok(settings.validate()?));
        if report::or_error(self.id(), checked).is_some() {
            if settings.inapplicable() != self.settings.inapplicable() {
                inspector::refresh_properties(self.id());
            }
            self.settings = settings;
            self.publish();
        }
    }

    pub fn set(&mut self, change: impl FnOnce(&mut S)) {
        self.edit(|settings| {
            change(settings);
            Ok(())
        });
    }

    /// Answers a call of `method`, or reports why there is no answer.
    pub fn ask<R: Default>(&self, method: &str, question: impl FnOnce(&mut World<D>) -> R) -> R {
        self.membership.ask(self.id(), method, |world| Ok(question(world))).unwrap_or_default()
    }

    pub fn ask_at<R: Default>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&mut World<D>, DVec3) -> R,
    ) -> R {
        let point = Limits::COORDINATE.check_each("point", D::widen(point));
        self.membership
            .ask(self.id(), method, |world| Ok(question(world, point?)))
            .unwrap_or_default()
    }

    pub fn warnings(&self) -> PackedStringArray {
        let warning = self.membership.with(|world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.warning(self.id(), environment)
        });
        warning.iter().flatten().map(GString::from).collect()
    }

    pub fn hide_if_inapplicable(&self, property: &mut PropertyInfo) {
        if !scene::in_editor() {
            return;
        }
        let is_hidden = match property.property_name.to_string().as_str() {
            "character_mass" => {
                self.membership.with(|world| world.aero_bodies.is_on_ship(self.id())) == Some(true)
            }
            name => self.settings.inapplicable().contains(&name),
        };
        if is_hidden {
            inspector::hide(property);
        }
    }

    fn publish(&self) {
        let (node, settings) = (self.node, self.settings.clone());
        self.membership.tell(move |world| settings.publish(world, node));
    }

    fn leave(&mut self) {
        let node = self.id();
        std::mem::take(&mut self.membership).tell(move |world| {
            S::withdraw(world, node);
            world.fluids.remove(node);
            world.aero_bodies.remove(node);
            world.aero_nodes_changed();
        });
    }
}

pub fn check_color(setting: &'static str, color: Color) -> Result<(), OutOfRange> {
    let check = |part: f32| Limits::COORDINATE.check(setting, part.into()).map(drop);
    [color.r, color.g, color.b, color.a].into_iter().try_for_each(check)
}

/// A setting that Godot sees as a `T`.
pub trait Shown<T>: Sized {
    fn show(self) -> T;
    fn take(property: &str, shown: T) -> Result<Self, String>;
}

impl<T> Shown<T> for T {
    fn show(self) -> T {
        self
    }

    fn take(_: &str, shown: T) -> Result<T, String> {
        Ok(shown)
    }
}

/// As in Godot's own layers and masks, only the low 32 bits count, so `~layer` works.
impl Shown<i64> for u32 {
    fn show(self) -> i64 {
        self.into()
    }

    fn take(_: &str, shown: i64) -> Result<Self, String> {
        Ok(shown as u32)
    }
}

macro_rules! shown_as_vector {
    ($($dimension:ty => $vector:ty),*) => {$(
        impl Shown<$vector> for DVec3 {
            fn show(self) -> $vector {
                <$dimension>::narrow(self)
            }

            fn take(_: &str, shown: $vector) -> Result<Self, String> {
                Ok(<$dimension>::widen(shown))
            }
        }
    )*};
}
shown_as_vector!(D2 => Vector2, D3 => Vector3);

impl<T: GodotClass> Shown<Option<Gd<T>>> for Option<InstanceId> {
    fn show(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self?).ok()
    }

    fn take(_: &str, shown: Option<Gd<T>>) -> Result<Self, String> {
        Ok(shown.map(|object| object.instance_id_unchecked()))
    }
}

/// Shows an enum as the integers of its constants, which are listed in order.
macro_rules! shown_as_constants {
    ($enum:ident: $($variant:ident = $constant:literal),*) => {
        impl $crate::member::Shown<i64> for $enum {
            fn show(self) -> i64 {
                $crate::engine::inspector::index_of(self, &[$(($enum::$variant, $constant)),*])
            }

            fn take(property: &str, shown: i64) -> Result<Self, String> {
                $crate::engine::inspector::choose(property, shown, &[$(($enum::$variant, $constant)),*])
            }
        }
    };
}
pub(crate) use shown_as_constants;

/// Gives a class that has a `member` the getter and setter of each listed setting, and then its
/// other `items`. gdext wants them all in one block.
macro_rules! bind_settings {
    ($class:ident [$($get:ident / $set:ident: $type:ty => $($field:ident).+,)*] $($items:tt)*) => {
        #[godot_api]
        impl $class {
            $($items)*
            $(
                #[func]
                fn $get(&self) -> $type {
                    $crate::member::Shown::<$type>::show(self.member.settings.$($field).+)
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let property = stringify!($set).trim_start_matches("set_");
                    self.member.edit(|settings| {
                        settings.$($field).+ = $crate::member::Shown::<$type>::take(property, value)?;
                        Ok(())
                    });
                }
            )*
        }
    };
}
pub(crate) use bind_settings;
