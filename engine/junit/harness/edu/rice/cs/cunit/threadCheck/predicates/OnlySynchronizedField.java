package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The thread must hold the monitor of a field's value. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface OnlySynchronizedField {
    Class<?> fieldClass();

    String fieldName();
}
