package java.lang.reflect;

import jdk.internal.darn.Boxes;
import jdk.internal.darn.Variables;
import jdk.internal.misc.Unsafe;

final class ArrayPatch {
    private static long offset(Object array, int index) {
        if (index < 0 || index >= Array.getLength(array)) throw new ArrayIndexOutOfBoundsException();
        return Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) index * Unsafe.getUnsafe().arrayIndexScale(array.getClass());
    }

    public static Object get(Object array, int index) {
        return Variables.get(array, offset(array, index), array.getClass().getComponentType());
    }

    private static Object getAs(Object array, int index, Class<?> type) {
        if (array instanceof Object[]) throw new IllegalArgumentException("Argument is not an array of primitive type");
        Object value = get(array, index);
        if (!Boxes.fits(value, type)) throw new IllegalArgumentException("argument type mismatch");
        return Boxes.widen(value, type);
    }

    public static void set(Object array, int index, Object value) {
        long offset = offset(array, index);
        Class<?> type = array.getClass().getComponentType();
        if (!Boxes.fits(value, type)) {
            throw new IllegalArgumentException(
                    type.isPrimitive() ? "argument type mismatch" : "array element type mismatch");
        }
        Variables.set(array, offset, type, Boxes.widen(value, type));
    }

    private static void setPrimitive(Object array, int index, Object value) {
        if (array instanceof Object[]) throw new IllegalArgumentException("argument type mismatch");
        set(array, index, value);
    }

    public static boolean getBoolean(Object array, int index) {
        return (Boolean) getAs(array, index, boolean.class);
    }

    public static void setBoolean(Object array, int index, boolean value) {
        setPrimitive(array, index, value);
    }

    public static byte getByte(Object array, int index) {
        return (Byte) getAs(array, index, byte.class);
    }

    public static void setByte(Object array, int index, byte value) {
        setPrimitive(array, index, value);
    }

    public static char getChar(Object array, int index) {
        return (Character) getAs(array, index, char.class);
    }

    public static void setChar(Object array, int index, char value) {
        setPrimitive(array, index, value);
    }

    public static short getShort(Object array, int index) {
        return (Short) getAs(array, index, short.class);
    }

    public static void setShort(Object array, int index, short value) {
        setPrimitive(array, index, value);
    }

    public static int getInt(Object array, int index) {
        return (Integer) getAs(array, index, int.class);
    }

    public static void setInt(Object array, int index, int value) {
        setPrimitive(array, index, value);
    }

    public static long getLong(Object array, int index) {
        return (Long) getAs(array, index, long.class);
    }

    public static void setLong(Object array, int index, long value) {
        setPrimitive(array, index, value);
    }

    public static float getFloat(Object array, int index) {
        return (Float) getAs(array, index, float.class);
    }

    public static void setFloat(Object array, int index, float value) {
        setPrimitive(array, index, value);
    }

    public static double getDouble(Object array, int index) {
        return (Double) getAs(array, index, double.class);
    }

    public static void setDouble(Object array, int index, double value) {
        setPrimitive(array, index, value);
    }
}
