/**
 * The library. Only {@code dev.plumbline.io} needs other modules, so a program that uses just the estimator needs none.
 * This file is compiled apart from the rest, whose command line and daemon run on the class path.
 */
module dev.plumbline {
    requires static aircompressor;
    requires static ch.randelshofer.fastdoubleparser;
    requires static com.fasterxml.jackson.core;
    requires static com.github.albfernandez.juniversalchardet;
    requires static hipparchus.core;
    requires static java.xml;
    requires static org.apache.commons.compress;
    requires static org.apache.commons.io;
    requires static org.dhatim.fastexcel.reader;
    requires static org.jspecify;
    requires static org.tomlj;

    exports dev.plumbline.estimation;
    exports dev.plumbline.geometry;
    exports dev.plumbline.imu;
    exports dev.plumbline.io;
}
