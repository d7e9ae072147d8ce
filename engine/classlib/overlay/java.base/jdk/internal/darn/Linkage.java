package jdk.internal.darn;

/** What the code that the VM writes for a pattern switch calls to test a label. */
final class Linkage {
    private Linkage() {}

    static boolean isNumber(Object value, int label) {
        return value instanceof Number number ? number.intValue() == label : value instanceof Character c && c == label;
    }

    static boolean isString(Object value, String label) {
        return label.equals(value);
    }

    static boolean isConstant(Object value, String name) {
        return value instanceof Enum<?> constant && constant.name().equals(name);
    }
}
