package java.lang.invoke;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

final class MethodHandlesPatch {
    static {
        // The JDK's version would start its own linker here.
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        return VarHandlePatch.ofElements(arrayType, arrayType, false);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> arrayType, ByteOrder order) {
        return VarHandlePatch.ofElements(byte[].class, arrayType, order.equals(ByteOrder.BIG_ENDIAN));
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> arrayType, ByteOrder order) {
        return VarHandlePatch.ofElements(ByteBuffer.class, arrayType, order.equals(ByteOrder.BIG_ENDIAN));
    }
}
