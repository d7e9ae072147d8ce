package jdk.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.darn.Boxes;
import jdk.internal.darn.Variables;
import jdk.internal.misc.Unsafe;

final class OffsetFieldAccessor extends FieldAccessorImpl {
    private final boolean isStatic;
    private final boolean isReadOnly;
    private final long offset;

    OffsetFieldAccessor(Field field, boolean isReadOnly) {
        super(field);
        Unsafe unsafe = Unsafe.getUnsafe();
        unsafe.ensureClassInitialized(field.getDeclaringClass());
        this.isReadOnly = isReadOnly;
        isStatic = Modifier.isStatic(field.getModifiers());
        offset = isStatic ? unsafe.staticFieldOffset(field) : unsafe.objectFieldOffset(field);
    }

    private Object base(Object object) {
        if (isStatic) return field.getDeclaringClass();
        ensureObj(object);
        return object;
    }

    @Override
    public Object get(Object object) {
        return Variables.get(base(object), offset, field.getType());
    }

    private Object getAs(Object object, Class<?> type) {
        if (!Boxes.widens(field.getType(), type)) throw newGetIllegalArgumentException(type.getName());
        return Boxes.widen(get(object), type);
    }

    @Override
    public void set(Object object, Object value) throws IllegalAccessException {
        Object base = base(object);
        if (isReadOnly) throwFinalFieldIllegalAccessException(value);
        if (!Boxes.fits(value, field.getType())) throwSetIllegalArgumentException(value);
        Variables.set(base, offset, field.getType(), Boxes.widen(value, field.getType()));
    }

    private void setPrimitive(Object object, Object value) throws IllegalAccessException {
        Class<?> type = Boxes.primitiveOf(value);
        if (!Boxes.widens(type, field.getType())) throwSetIllegalArgumentException(type.getName(), value.toString());
        set(object, value);
    }

    @Override
    public boolean getBoolean(Object object) {
        return (Boolean) getAs(object, boolean.class);
    }

    @Override
    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public byte getByte(Object object) {
        return (Byte) getAs(object, byte.class);
    }

    @Override
    public void setByte(Object object, byte value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public char getChar(Object object) {
        return (Character) getAs(object, char.class);
    }

    @Override
    public void setChar(Object object, char value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public short getShort(Object object) {
        return (Short) getAs(object, short.class);
    }

    @Override
    public void setShort(Object object, short value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public int getInt(Object object) {
        return (Integer) getAs(object, int.class);
    }

    @Override
    public void setInt(Object object, int value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public long getLong(Object object) {
        return (Long) getAs(object, long.class);
    }

    @Override
    public void setLong(Object object, long value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public float getFloat(Object object) {
        return (Float) getAs(object, float.class);
    }

    @Override
    public void setFloat(Object object, float value) throws IllegalAccessException {
        setPrimitive(object, value);
    }

    @Override
    public double getDouble(Object object) {
        return (Double) getAs(object, double.class);
    }

    @Override
    public void setDouble(Object object, double value) throws IllegalAccessException {
        setPrimitive(object, value);
    }
}
