package jdk.internal.darn;

/** Conversions between boxed values, as reflection and handles need them. */
public final class Boxes {
    private Boxes() {}

    /** The primitive type that a value boxes, or null. */
    public static Class<?> primitiveOf(Object value) {
        if (value instanceof Integer) return int.class;
        if (value instanceof Long) return long.class;
        if (value instanceof Double) return double.class;
        if (value instanceof Boolean) return boolean.class;
        if (value instanceof Character) return char.class;
        if (value instanceof Float) return float.class;
        if (value instanceof Short) return short.class;
        return value instanceof Byte ? byte.class : null;
    }

    /** Whether one primitive type is another or widens to it (JLS 5.1.2). */
    public static boolean widens(Class<?> from, Class<?> to) {
        return from == to || to != char.class && rank(from) > 0 && rank(from) < rank(to);
    }

    private static int rank(Class<?> type) {
        if (type == byte.class) return 1;
        if (type == short.class || type == char.class) return 2;
        if (type == int.class) return 3;
        if (type == long.class) return 4;
        if (type == float.class) return 5;
        return type == double.class ? 6 : 0;
    }

    /** Whether a value can be assigned to a variable of a type, if need be by unboxing and widening. */
    public static boolean fits(Object value, Class<?> type) {
        return type.isPrimitive() ? widens(primitiveOf(value), type) : value == null || type.isInstance(value);
    }

    /** Puts a value that {@linkplain #fits fits} a type into that type's own box. */
    public static Object widen(Object value, Class<?> type) {
        if (!type.isPrimitive() || primitiveOf(value) == type) return value;
        Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
        if (type == double.class) return number.doubleValue();
        if (type == float.class) return number.floatValue();
        return fromBits(number.longValue(), type);
    }

    /** Converts as a handle's {@code invoke} does. */
    public static Object cast(Object value, Class<?> type) {
        if (!type.isPrimitive()) return type.cast(value);
        if (fits(value, type)) return widen(value, type);
        throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + type.getName());
    }

    public static Object fromBits(long bits, Class<?> type) {
        if (type == int.class) return (int) bits;
        if (type == long.class) return bits;
        if (type == boolean.class) return (byte) bits != 0;
        if (type == double.class) return Double.longBitsToDouble(bits);
        if (type == char.class) return (char) bits;
        if (type == float.class) return Float.intBitsToFloat((int) bits);
        if (type == short.class) return (short) bits;
        return (byte) bits;
    }

    public static long toBits(Object value) {
        if (value instanceof Boolean b) return b ? 1 : 0;
        if (value instanceof Character c) return c;
        if (value instanceof Double d) return Double.doubleToRawLongBits(d);
        if (value instanceof Float f) return Float.floatToRawIntBits(f);
        return ((Number) value).longValue();
    }
}
