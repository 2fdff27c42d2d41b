using System;
using Godot;

namespace CozyPhysics;

/// <summary>Typed access to an object of the addon, which C# sees only as its base class.</summary>
public abstract class Wrapper<T> where T : GodotObject
{
    private protected Wrapper(GodotObject target, string className)
    {
        if (!target.IsClass(className))
            throw new InvalidCastException($"{target} is not a {className}.");
        Object = (T)target;
    }

    /// <summary>The object itself, with the members of its base class.</summary>
    public T Object { get; }

    /// <summary>Lets a wrapper stand wherever Godot takes the object.</summary>
    public static implicit operator T(Wrapper<T> wrapper) => wrapper?.Object;

    /// <summary>Whether both wrap the same object.</summary>
    public static bool operator ==(Wrapper<T> one, Wrapper<T> other) => one?.Object == other?.Object;

    /// <summary>Whether they wrap different objects.</summary>
    public static bool operator !=(Wrapper<T> one, Wrapper<T> other) => !(one == other);

    /// <inheritdoc/>
    public override bool Equals(object other) => other is Wrapper<T> it && it == this;

    /// <inheritdoc/>
    public override int GetHashCode() => Object.GetHashCode();
}
