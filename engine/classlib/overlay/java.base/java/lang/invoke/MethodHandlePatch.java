package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Arrays;
import jdk.internal.darn.Boxes;
import jdk.internal.darn.Vm;
import jdk.internal.vm.annotation.Hidden;

/** Every handle is an instance of {@code MethodHandle} itself, whose behaviour is a function of boxed arguments. */
final class MethodHandlePatch {
    private MethodType type;
    private Behaviour behaviour;
    private boolean isVarargs;

    static {
        // The JDK's version prepares for its own linker here.
    }

    static MethodHandle of(MethodType type, Behaviour behaviour) {
        MethodHandlePatch handle = (MethodHandlePatch) Vm.allocate(MethodHandle.class);
        handle.type = type;
        handle.behaviour = behaviour;
        return handle.self();
    }

    static Behaviour behaviourOf(MethodHandle handle) {
        return ((MethodHandlePatch) (Object) handle).behaviour;
    }

    private MethodHandle self() {
        return (MethodHandle) (Object) this;
    }

    /** The VM turns {@code invoke} and {@code invokeExact} into calls of this. */
    @Hidden
    Object invokeAs(String descriptor, boolean exact, Object[] arguments) throws Throwable {
        if (descriptor.equals(type.toMethodDescriptorString())) return behaviour.apply(arguments);
        MethodType wanted = MethodType.fromMethodDescriptorString(descriptor, null);
        if (exact) throw new WrongMethodTypeException("handle's method type " + type + " but found " + wanted);
        return behaviourOf(asType(wanted)).apply(arguments);
    }

    @Hidden
    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] copy = arguments == null ? new Object[0] : Arrays.copyOf(arguments, arguments.length, Object[].class);
        return behaviourOf(asType(MethodType.genericMethodType(copy.length))).apply(copy);
    }

    public MethodHandle asType(MethodType wanted) {
        if (wanted == type) return self();
        int last = type.parameterCount() - 1;
        int given = wanted.parameterCount();
        if (isVarargs
                && given >= last
                && (given != last + 1 || !type.lastParameterType().isAssignableFrom(wanted.lastParameterType()))) {
            return asCollector(last, type.lastParameterType(), given - last).asType(wanted);
        }
        if (!type.isConvertibleTo(wanted)) {
            throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        }
        return of(wanted, arguments -> {
            Object[] converted = new Object[given];
            for (int i = 0; i < given; i++) converted[i] = Boxes.cast(arguments[i], type.parameterType(i));
            Object result = behaviour.apply(converted);
            if (wanted.returnType() == void.class) return null;
            return type.returnType() == void.class
                    ? Behaviour.zero(wanted.returnType())
                    : Boxes.cast(result, wanted.returnType());
        });
    }

    public MethodHandle bindTo(Object value) {
        return MethodHandles.insertArguments(
                self(), 0, new Object[] {type.leadingReferenceParameter().cast(value)});
    }

    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        return of(type.asCollectorType(arrayType, position, length), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) Array.set(array, i, arguments[position + i]);
            return behaviour.apply(Behaviour.splice(arguments, position, length, new Object[] {array}));
        });
    }

    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        return of(type.replaceParameterTypes(position, position + length, arrayType), arguments -> {
            Object array = arguments[position];
            if ((array == null ? 0 : Array.getLength(array)) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] spread = new Object[length];
            for (int i = 0; i < length; i++) {
                spread[i] = Boxes.cast(Array.get(array, i), type.parameterType(position + i));
            }
            return behaviour.apply(Behaviour.splice(arguments, position, 1, spread));
        });
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        MethodHandle collector = of(type, behaviour);
        ((MethodHandlePatch) (Object) collector).isVarargs = true;
        return collector;
    }

    public MethodHandle asFixedArity() {
        return isVarargs ? of(type, behaviour) : self();
    }

    public boolean isVarargsCollector() {
        return isVarargs;
    }

    public String toString() {
        return "MethodHandle" + type;
    }

    /** The JDK's combinators that the overlay does not replace start with this. */
    BoundMethodHandle rebind() {
        throw Vm.unsupported("this combinator of method handles");
    }
}
