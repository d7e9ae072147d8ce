package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Only a thread in a group of this name may run it. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface OnlyThreadWithGroupName {
    String value();

    /** Whether the value is a regular expression for the whole name. */
    boolean regex() default false;
}
