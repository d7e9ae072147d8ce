package java.lang.invoke;

import static java.lang.invoke.MethodHandlePatch.behaviourOf;
import static java.lang.invoke.MethodHandlePatch.of;
import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.internal.darn.Boxes;

final class MethodHandlesPatch {
    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        return VarHandlePatch.ofElements(arrayType, arrayType, false);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> arrayType, ByteOrder order) {
        return VarHandlePatch.ofElements(byte[].class, arrayType, order.equals(ByteOrder.BIG_ENDIAN));
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> arrayType, ByteOrder order) {
        return VarHandlePatch.ofElements(ByteBuffer.class, arrayType, order.equals(ByteOrder.BIG_ENDIAN));
    }

    public static MethodHandle arrayElementGetter(Class<?> arrayType) {
        return of(methodType(arrayType.getComponentType(), arrayType, int.class), a -> Array.get(a[0], (int) a[1]));
    }

    public static MethodHandle identity(Class<?> type) {
        return of(methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle constant(Class<?> type, Object value) {
        Object converted = Boxes.cast(value, type);
        return of(methodType(type), arguments -> converted);
    }

    public static MethodHandle empty(MethodType type) {
        return of(type, arguments -> Behaviour.zero(type.returnType()));
    }

    public static MethodHandle zero(Class<?> type) {
        return empty(methodType(type));
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        MethodType type = target.type().dropParameterTypes(position, position + values.length);
        Object[] bound = new Object[values.length];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = Boxes.cast(values[i], target.type().parameterType(position + i));
        }
        return of(type, arguments -> behaviourOf(target).apply(Behaviour.splice(arguments, position, 0, bound)));
    }

    static MethodHandle dropArgumentsTrusted(MethodHandle target, int position, Class<?>[] types) {
        return of(target.type().insertParameterTypes(position, types), arguments -> behaviourOf(target)
                .apply(Behaviour.splice(arguments, position, types.length, new Object[0])));
    }

    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... order) {
        int[] copy = order.clone();
        MethodHandles.permuteArgumentChecks(copy, type, target.type());
        return of(type, arguments -> behaviourOf(target)
                .apply(Arrays.stream(copy).mapToObj(i -> arguments[i]).toArray()));
    }

    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        // The outermost filter runs first, and the leftmost must.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] != null) target = collectArguments(target, position + i, filters[i]);
        }
        return target;
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        return collectArguments(filter, 0, target);
    }

    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        return combine(target, position, filter, true);
    }

    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        return combine(target, position, combiner, false);
    }

    /** Inserts the result, if any, of one handle on some arguments into those of another. */
    private static MethodHandle combine(MethodHandle target, int position, MethodHandle first, boolean consumes) {
        int count = first.type().parameterCount();
        int results = first.type().returnType() == void.class ? 0 : 1;
        if (results > 0 && first.type().returnType() != target.type().parameterType(position)) {
            throw new IllegalArgumentException(
                    "target and filter types do not match: " + target.type() + ", " + first.type());
        }
        MethodType type = target.type().dropParameterTypes(position, position + results);
        return of(consumes ? type.insertParameterTypes(position, first.type().parameterArray()) : type, arguments -> {
            Object[] result = {behaviourOf(first).apply(Arrays.copyOfRange(arguments, position, position + count))};
            Object[] spliced =
                    Behaviour.splice(arguments, position, consumes ? count : 0, Arrays.copyOf(result, results));
            return behaviourOf(target).apply(spliced);
        });
    }

    public static MethodHandle guardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        return of(target.type(), arguments -> {
            boolean holds = (boolean)
                    behaviourOf(test).apply(Arrays.copyOf(arguments, test.type().parameterCount()));
            return behaviourOf(holds ? target : fallback).apply(arguments);
        });
    }
}
