package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.ConstructorPatch;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.darn.Calls;
import jdk.internal.darn.Vm;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;

final class SlotConstructorAccessor extends ConstructorAccessorImpl {
    /** The class to instantiate. Deserialisation runs a superclass's constructor on it. */
    private final Class<?> type;

    private final Class<?> declarer;
    private final int slot;
    private final Class<?>[] parameters;

    SlotConstructorAccessor(Class<?> type, Constructor<?> constructor) {
        this.type = type;
        declarer = constructor.getDeclaringClass();
        slot = ((ConstructorPatch) (Object) constructor).slot;
        parameters = constructor.getParameterTypes();
    }

    @Override
    @Hidden
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        Object instance = Unsafe.getUnsafe().allocateInstance(type);
        Object[] converted = Calls.convert(arguments, parameters);
        try {
            Vm.invokeVoid(declarer, slot, false, instance, converted);
        } catch (Throwable e) {
            throw new InvocationTargetException(e);
        }
        return instance;
    }
}
