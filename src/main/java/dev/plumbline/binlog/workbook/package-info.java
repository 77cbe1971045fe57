/** Excel workbooks, turned into rows of text. */
@NullMarked
package dev.plumbline.binlog.workbook;

import org.jspecify.annotations.NullMarked;
