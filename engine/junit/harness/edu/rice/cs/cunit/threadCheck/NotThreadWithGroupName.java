package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** No thread in a group of this name may run it. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface NotThreadWithGroupName {
    String value();

    /** Whether the value is a regular expression for the whole name. */
    boolean regex() default false;
}
