package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reflection goes straight to the VM, rather than through method handles. */
final class MethodHandleAccessorFactoryPatch {
    static {
        // The JDK's version would start java.lang.invoke here.
    }

    static MethodAccessorImpl newMethodAccessor(Method method, boolean callerSensitive) {
        return new SlotMethodAccessor(method);
    }

    static ConstructorAccessorImpl newConstructorAccessor(Constructor<?> constructor) {
        return new SlotConstructorAccessor(constructor.getDeclaringClass(), constructor);
    }

    static ConstructorAccessorImpl newSerializableConstructorAccessor(Class<?> type, Constructor<?> constructor) {
        return new SlotConstructorAccessor(type, constructor);
    }

    static FieldAccessorImpl newFieldAccessor(Field field, boolean isReadOnly) {
        return new OffsetFieldAccessor(field, isReadOnly);
    }
}
