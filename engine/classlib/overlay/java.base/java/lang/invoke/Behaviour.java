package java.lang.invoke;

import jdk.internal.darn.Boxes;

/** What a method handle does. Each primitive, the result too, is in the box of its own type. */
interface Behaviour {
    Object apply(Object[] arguments) throws Throwable;

    static Object zero(Class<?> type) {
        return type.isPrimitive() && type != void.class ? Boxes.fromBits(0, type) : null;
    }

    /** A copy of the arguments in which some are replaced by others. */
    static Object[] splice(Object[] arguments, int position, int removed, Object[] inserted) {
        Object[] result = new Object[arguments.length - removed + inserted.length];
        System.arraycopy(arguments, 0, result, 0, position);
        System.arraycopy(inserted, 0, result, position, inserted.length);
        int rest = position + removed;
        System.arraycopy(arguments, rest, result, position + inserted.length, arguments.length - rest);
        return result;
    }
}
