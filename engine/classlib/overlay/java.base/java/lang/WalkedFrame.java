package java.lang;

import jdk.internal.darn.Vm;

/** One frame that a {@link StackWalker} gives. */
record WalkedFrame(StackTraceElement toStackTraceElement, boolean retainsClass) implements StackWalker.StackFrame {
    @Override
    public String getClassName() {
        return toStackTraceElement.getClassName();
    }

    @Override
    public String getMethodName() {
        return toStackTraceElement.getMethodName();
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!retainsClass) throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        return Vm.findClass(getClassName());
    }

    @Override
    public int getByteCodeIndex() {
        throw Vm.unsupported("the bytecode index of a stack frame");
    }

    @Override
    public String getFileName() {
        return toStackTraceElement.getFileName();
    }

    @Override
    public int getLineNumber() {
        return toStackTraceElement.getLineNumber();
    }

    @Override
    public boolean isNativeMethod() {
        return toStackTraceElement.isNativeMethod();
    }

    @Override
    public String toString() {
        return toStackTraceElement.toString();
    }
}
