package java.lang.invoke;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import jdk.internal.darn.Boxes;
import jdk.internal.darn.Variables;
import jdk.internal.darn.Vm;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.Preconditions;

/**
 * Every handle is an instance of {@code VarHandle} itself. The VM turns a call of an access mode into a call of one of
 * the methods here, with the coordinates and then the values boxed, and padded with nulls.
 */
final class VarHandlePatch {
    private static final int STATIC_FIELD = 0;
    private static final int INSTANCE_FIELD = 1;
    private static final int ELEMENT = 2;

    /** How many coordinates there are. */
    private int kind;

    /** The class of the first coordinate, or the class that declares a static field. */
    private Class<?> holder;

    private Class<?> type;
    private long offset;
    private int size;
    private boolean isFinal;

    /** Whether the elements are bytes that are read several at a time. */
    private boolean isView;

    private boolean isBigEndian;

    static {
        // The JDK's version would load its generated adapters here.
    }

    private static VarHandlePatch create(int kind, Class<?> holder, Class<?> type) {
        VarHandlePatch handle = (VarHandlePatch) Vm.allocate(VarHandle.class);
        handle.kind = kind;
        handle.holder = holder;
        handle.type = type;
        return handle;
    }

    static VarHandle ofField(Class<?> holder, Field field) {
        Unsafe unsafe = Unsafe.getUnsafe();
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        if (isStatic) unsafe.ensureClassInitialized(holder = field.getDeclaringClass());
        VarHandlePatch handle = create(isStatic ? STATIC_FIELD : INSTANCE_FIELD, holder, field.getType());
        handle.offset = isStatic ? unsafe.staticFieldOffset(field) : unsafe.objectFieldOffset(field);
        handle.isFinal = Modifier.isFinal(field.getModifiers());
        return (VarHandle) (Object) handle;
    }

    static VarHandle ofElements(Class<?> holder, Class<?> arrayType, boolean isBigEndian) {
        if (!arrayType.isArray()) throw new IllegalArgumentException("not an array: " + arrayType);
        VarHandlePatch handle = create(ELEMENT, holder, arrayType.getComponentType());
        handle.size = Unsafe.getUnsafe().arrayIndexScale(arrayType);
        handle.isView = holder != arrayType;
        handle.isBigEndian = isBigEndian;
        return (VarHandle) (Object) handle;
    }

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.<Class<?>>of(holder, int.class).subList(0, kind);
    }

    public VarHandle withInvokeExactBehavior() {
        return (VarHandle) (Object) this;
    }

    public VarHandle withInvokeBehavior() {
        return (VarHandle) (Object) this;
    }

    /** A handle that the JDK's own code made has none of the fields here. */
    private void requireSupport() {
        if (type == null) throw Vm.unsupported("memory segments and adapted variable handles");
    }

    private Object base(Object first) {
        requireSupport();
        if (kind == STATIC_FIELD) return holder;
        if (first.getClass() != holder) holder.cast(first);
        return holder == ByteBuffer.class && isView
                ? SharedSecrets.getJavaNioAccess().getBufferBase((ByteBuffer) first)
                : first;
    }

    private long offset(Object first, Object second) {
        if (kind != ELEMENT) return offset;
        int index = (Integer) Boxes.cast(second, int.class);
        if (first instanceof ByteBuffer buffer) {
            Preconditions.checkIndex(index, buffer.limit() - size + 1, null);
            return SharedSecrets.getJavaNioAccess().getBufferAddress(buffer) + index;
        }
        Preconditions.checkIndex(
                index, Array.getLength(first) - (isView ? size - 1 : 0), Preconditions.AIOOBE_FORMATTER);
        return Unsafe.ARRAY_BYTE_BASE_OFFSET + (long) index * (isView ? 1 : size);
    }

    /** Turns a value into what memory holds for it, or back. */
    private Object ordered(Object value) {
        return isBigEndian ? Boxes.fromBits(Long.reverseBytes(Boxes.toBits(value)) >> (64 - 8 * size), type) : value;
    }

    /** The first of three operands that follows the coordinates, as a value to store in the variable. */
    private Object value(Object first, Object a, Object b, Object c) {
        requireSupport();
        if (isFinal) throw new UnsupportedOperationException();
        if (isView && first instanceof ByteBuffer buffer && buffer.isReadOnly()) throw new ReadOnlyBufferException();
        Object value = Boxes.cast(kind == STATIC_FIELD ? a : kind == INSTANCE_FIELD ? b : c, type);
        if (kind == ELEMENT
                && first instanceof Object[]
                && !Boxes.fits(value, first.getClass().getComponentType())) {
            throw new ArrayStoreException();
        }
        return value;
    }

    private boolean store(Object a, Object b, Object expected, Object value) {
        return Variables.replace(base(a), offset(a, b), type, ordered(expected), ordered(value));
    }

    Object read(Object a, Object b, Object c, Object d) {
        return ordered(Variables.get(base(a), offset(a, b), type));
    }

    Object write(Object a, Object b, Object c, Object d) {
        Variables.set(base(a), offset(a, b), type, ordered(value(a, a, b, c)));
        return null;
    }

    Object replace(Object a, Object b, Object c, Object d) {
        return store(a, b, value(a, a, b, c), value(a, b, c, d));
    }

    Object exchangeIf(Object a, Object b, Object c, Object d) {
        Object expected = value(a, a, b, c);
        while (true) {
            Object old = read(a, b, c, d);
            boolean matches = type.isPrimitive() ? Boxes.toBits(old) == Boxes.toBits(expected) : old == expected;
            if (!matches || store(a, b, old, value(a, b, c, d))) return old;
        }
    }

    Object exchange(Object a, Object b, Object c, Object d) {
        return update(a, b, c, '=');
    }

    Object add(Object a, Object b, Object c, Object d) {
        return update(a, b, c, '+');
    }

    Object or(Object a, Object b, Object c, Object d) {
        return update(a, b, c, '|');
    }

    Object and(Object a, Object b, Object c, Object d) {
        return update(a, b, c, '&');
    }

    Object xor(Object a, Object b, Object c, Object d) {
        return update(a, b, c, '^');
    }

    private Object update(Object a, Object b, Object c, char operator) {
        Object operand = value(a, a, b, c);
        while (true) {
            Object old = read(a, b, null, null);
            if (store(a, b, old, operator == '=' ? operand : combine(old, operator, operand))) return old;
        }
    }

    private Object combine(Object left, char operator, Object right) {
        if (operator == '+' && type == double.class) return (Double) left + (Double) right;
        if (operator == '+' && type == float.class) return (Float) left + (Float) right;
        if (!type.isPrimitive()
                || type == double.class
                || type == float.class
                || operator == '+' && type == boolean.class) {
            throw new UnsupportedOperationException();
        }
        long x = Boxes.toBits(left);
        long y = Boxes.toBits(right);
        return Boxes.fromBits(
                operator == '+' ? x + y : operator == '|' ? x | y : operator == '&' ? x & y : x ^ y, type);
    }
}
