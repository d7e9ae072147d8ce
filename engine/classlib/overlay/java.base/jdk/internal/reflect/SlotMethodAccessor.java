package jdk.internal.reflect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.lang.reflect.Modifier;
import jdk.internal.darn.Calls;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;

final class SlotMethodAccessor extends MethodAccessorImpl {
    private final Class<?> declarer;
    private final int slot;
    private final boolean isStatic;
    private final Class<?>[] parameters;
    private final Class<?> result;

    SlotMethodAccessor(Method method) {
        declarer = method.getDeclaringClass();
        slot = ((MethodPatch) (Object) method).slot;
        isStatic = Modifier.isStatic(method.getModifiers());
        parameters = method.getParameterTypes();
        result = method.getReturnType();
        Unsafe.getUnsafe().ensureClassInitialized(declarer);
    }

    @Override
    @Hidden
    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
        return invoke(receiver, arguments);
    }

    @Override
    @Hidden
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        if (!isStatic && !declarer.isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException(
                    "object of type " + receiver.getClass().getName() + " is not an instance of " + declarer.getName());
        }
        Object[] converted = Calls.convert(arguments, parameters);
        try {
            return Calls.invoke(declarer, slot, true, result, receiver, converted);
        } catch (Throwable e) {
            throw new InvocationTargetException(e);
        }
    }
}
