import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CountDownLatch;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.MidiUnavailableException;
import javax.sound.sampled.*;

/** Each sound lasts a second, and each line tells the tenths of a second that have passed. */
public class Sounds {
    static long began = System.nanoTime();

    static void tell(Object what) {
        System.out.println((System.nanoTime() - began) / 100_000_000 + " " + what);
    }

    public static void main(String[] args) throws Exception {
        AudioFormat format = new AudioFormat(8000, 16, 1, true, false);
        byte[] second = new byte[16000];
        var file = new ByteArrayOutputStream();
        AudioSystem.write(new AudioInputStream(new ByteArrayInputStream(second), format, 8000), AudioFileFormat.Type.WAVE, file);
        Clip clip = AudioSystem.getClip();
        clip.open(AudioSystem.getAudioInputStream(new ByteArrayInputStream(file.toByteArray())));
        ((FloatControl) clip.getControl(FloatControl.Type.MASTER_GAIN)).setValue(-10);
        CountDownLatch stopped = new CountDownLatch(1);
        clip.addLineListener(event -> {
            if (event.getType() == LineEvent.Type.STOP) stopped.countDown();
        });
        clip.loop(1);
        stopped.await();
        tell(clip.getMicrosecondLength() + " " + clip.isRunning());
        clip.setFramePosition(0);
        clip.loop(Clip.LOOP_CONTINUOUSLY);

        SourceDataLine line = AudioSystem.getSourceDataLine(format);
        line.open();
        line.start();
        tell(line.write(second, 0, second.length));
        line.drain();
        tell(line.getFramePosition() + " " + clip.isRunning());
        try {
            MidiSystem.getSynthesizer();
        } catch (MidiUnavailableException e) {
            tell("no MIDI");
        }
    }
}
