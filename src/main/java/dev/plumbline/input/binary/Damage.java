package dev.plumbline.input.binary;

import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;

/** What could not be read. It is told at the end, when it is known how much it was. */
public final class Damage {
    /** So many bytes with no record among them are a compression bomb, or no longer the log. */
    private static final long LONGEST_SEARCH = 32L << 20;

    private long places;
    private long searched;
    private double droppedSeconds;
    private boolean cut;
    private boolean abandoned;

    /** A record or a chunk was skipped, or failed its checksum. */
    public void spoilt() {
        places++;
    }

    /** Bytes were stepped over in search of a record. Returns false when it is time to give up. */
    public boolean search(int bytes) {
        searched += bytes;
        abandoned = searched > LONGEST_SEARCH;
        return !abandoned;
    }

    public boolean isSearching() {
        return searched > 0;
    }

    /** A good record ends any search. What follows the last record is not counted, since loggers pad their files. */
    public void found() {
        places += searched > 0 ? 1 : 0;
        searched = 0;
    }

    /** The log ends within a record. */
    public void cut() {
        cut = true;
    }

    /** There is more in the file, but no way to find the next record. */
    public void abandon() {
        abandoned = true;
    }

    /** The logger itself says that it lost this much. */
    public void dropped(double seconds) {
        droppedSeconds += seconds;
    }

    long places() {
        return places;
    }

    void tell(Notices notices) {
        String again = "; copy it again from where it was made";
        if (places > 0) {
            notices.say("the log is damaged in " + Words.count(places, "place") + again);
        }
        if (abandoned) {
            notices.say("the rest of the file is damaged, and was left out" + again);
        } else if (cut) {
            notices.say("the log is cut short; its whole records were read");
        }
        if (droppedSeconds > 0) {
            notices.say(Words.format(
                    "the logger could not keep up, and dropped %.2f s; use a faster card, or log less",
                    droppedSeconds));
        }
    }
}
