package jdk.internal.darn;

import jdk.internal.vm.annotation.Hidden;

/** Calls a method by its slot, and boxes the result. */
public final class Calls {
    private Calls() {}

    @Hidden
    public static Object invoke(
            Class<?> type, int slot, boolean virtual, Class<?> result, Object receiver, Object[] arguments) {
        if (result == void.class) {
            Vm.invokeVoid(type, slot, virtual, receiver, arguments);
            return null;
        }
        return result.isPrimitive()
                ? Boxes.fromBits(Vm.invokePrimitive(type, slot, virtual, receiver, arguments), result)
                : Vm.invokeReference(type, slot, virtual, receiver, arguments);
    }

    /** Checks and widens the arguments of a reflective call. */
    public static Object[] convert(Object[] arguments, Class<?>[] parameters) {
        int count = arguments == null ? 0 : arguments.length;
        if (count != parameters.length) {
            throw new IllegalArgumentException(
                    "wrong number of arguments: " + count + " expected: " + parameters.length);
        }
        Object[] converted = new Object[count];
        for (int i = 0; i < count; i++) {
            Object argument = arguments[i];
            if (!Boxes.fits(argument, parameters[i])) throw new IllegalArgumentException("argument type mismatch");
            converted[i] = Boxes.widen(argument, parameters[i]);
        }
        return converted;
    }

    public static String descriptor(Class<?> result, Class<?>[] parameters) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Class<?> parameter : parameters) descriptor.append(parameter.descriptorString());
        return descriptor.append(')').append(result.descriptorString()).toString();
    }
}
