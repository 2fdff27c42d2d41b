//! Declares a 2D and a 3D Godot class at once, since gdext has no generic classes.
//!
//! A class is a struct marked [`macro@class`] and an `impl` marked [`macro@methods`], both generic
//! over the dimension `D`. The Godot classes that they expand to hold only an `Arc` of the struct,
//! so that its methods run while gdext has nothing borrowed. `docs/adding-a-node.md` has an example.
//!
//! In a property, and anywhere in a `#[methods]` block, these differ by dimension:
//!
//! | written | in 2D | in 3D |
//! |---|---|---|
//! | `D`, `D::Vector` | `D2`, `Vector2` | `D3`, `Vector3` |
//! | `dim!(a, b)`, for any number, name, type or expression | `a` | `b` |
//! | `{N}` in help or in an attribute's string | `2` | `3` |
//! | `{length}`, likewise | `px` | `m` |
//! | `{a\|b}`, likewise | `a` | `b` |
//! | `#[only(D3)]` on a member | left out | kept |
//! | `#[only(D3, attribute)]` on a member | nothing | `#[attribute]` |

mod class;
mod dimension;
mod methods;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;

/// Declares the properties and signals of a pair of classes, or of one class if the struct is not generic.
///
/// | argument | meaning |
/// |---|---|
/// | `settings = Type` | it is a `Node2D` or `Node3D` with these settings, and implements `NodeKind` |
/// | `base = Type` | it is no node, and inherits from this class |
/// | `name = Name` | the class name before `2D` or `3D`, if it is not the struct's |
///
/// A field with gdext's `#[export]` or `#[var]` is a property, and is taken out of the struct. Its
/// generated getter and setter use the field of the same name in the settings, unless it has:
///
/// | attribute | meaning |
/// |---|---|
/// | `#[setting(a.b)]` | they use `settings.a.b` |
/// | `#[accessors(get, set)]` | either or both call the struct's own `get_name` and `set_name` |
/// | `#[accessors(get, set, on = field)]` | they call those of this field |
/// | `#[accessors(argument = name)]` | Godot shows the setter's argument as this, and not as `value` |
///
/// The setter of a class that is no node is first given the object's `InstanceId`.
///
/// A field `#[signal] name: fn(argument: Type)` is a signal. Emit it through `callbacks::emit`.
///
/// Any other field stays. It starts as its `Default`, or as `#[init(expression)]`, in which `node`
/// is the new node.
#[proc_macro_attribute]
pub fn class(arguments: TokenStream, item: TokenStream) -> TokenStream {
    class::expand(arguments.into(), item.into()).unwrap_or_else(|it| it.into_compile_error()).into()
}

/// Declares the methods and constants of the classes. It takes the same `name` as
/// [`macro@class`].
///
/// - A `#[func]` takes `&self`, or nothing if it is static. An argument `this: InstanceId` is the
///   object's own id, and scripts do not see it.
/// - A `#[func]` that is also `#[borrowed]` runs with its node borrowed, as a getter does. That is
///   faster, and is for frequent queries that run no script. Its errors are logged later in the frame.
/// - A `#[constant]` is a value of an enumerated setting. Scripts see its position among the
///   constants of its type, and a property of type `i64` converts to and from that.
///
/// Other items are plain Rust, compiled once for each dimension.
#[proc_macro_attribute]
pub fn methods(arguments: TokenStream, item: TokenStream) -> TokenStream {
    methods::expand(arguments.into(), item.into())
        .unwrap_or_else(|it| it.into_compile_error())
        .into()
}
