package java.lang.invoke;

import jdk.internal.darn.Vm;

final class LambdaFormPatch {
    static {
        // This is where any part of the JDK's linker that the overlay does not replace would start.
        Vm.unsupported("this use of java.lang.invoke");
    }
}
