package jdk.internal.darn;

import jdk.internal.misc.Unsafe;

/** Reads and writes a field or an array element of any type, boxed. A search of schedules sees each as volatile. */
public final class Variables {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Variables() {}

    public static Object get(Object base, long offset, Class<?> type) {
        if (!type.isPrimitive()) return UNSAFE.getReferenceVolatile(base, offset);
        return Boxes.fromBits(getBits(base, offset, type), type);
    }

    private static long getBits(Object base, long offset, Class<?> type) {
        if (type == int.class || type == float.class) return UNSAFE.getIntVolatile(base, offset);
        if (type == long.class || type == double.class) return UNSAFE.getLongVolatile(base, offset);
        if (type == short.class || type == char.class) return UNSAFE.getShortVolatile(base, offset);
        return UNSAFE.getByteVolatile(base, offset);
    }

    /** A primitive must be in the box of the variable's own type. */
    public static void set(Object base, long offset, Class<?> type, Object value) {
        if (!type.isPrimitive()) {
            UNSAFE.putReferenceVolatile(base, offset, value);
            return;
        }
        long bits = Boxes.toBits(value);
        if (type == int.class || type == float.class) UNSAFE.putIntVolatile(base, offset, (int) bits);
        else if (type == long.class || type == double.class) UNSAFE.putLongVolatile(base, offset, bits);
        else if (type == short.class) UNSAFE.putShortVolatile(base, offset, (short) bits);
        else if (type == char.class) UNSAFE.putCharVolatile(base, offset, (char) bits);
        else UNSAFE.putByteVolatile(base, offset, (byte) bits);
    }

    /** Atomically stores a value if the expected one is there. Primitives are compared by their bits. */
    public static boolean replace(Object base, long offset, Class<?> type, Object expected, Object value) {
        if (!type.isPrimitive()) return UNSAFE.compareAndSetReference(base, offset, expected, value);
        long from = Boxes.toBits(expected);
        long to = Boxes.toBits(value);
        if (type == long.class || type == double.class) return UNSAFE.compareAndSetLong(base, offset, from, to);
        // Every narrower field takes four bytes.
        if (type == int.class
                || type == float.class
                || base != null && !base.getClass().isArray()) {
            return UNSAFE.compareAndSetInt(base, offset, (int) from, (int) to);
        }
        if (type == short.class || type == char.class) {
            return UNSAFE.compareAndSetShort(base, offset, (short) from, (short) to);
        }
        return UNSAFE.compareAndSetByte(base, offset, (byte) from, (byte) to);
    }
}
