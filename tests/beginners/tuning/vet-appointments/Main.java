import java.util.ArrayList;
import java.util.Scanner;

class Appointment {
    private String animal;
    private int minutes;

    public Appointment(String animal, int minutes) {
        this.animal = animal;
        this.minutes = minutes;
    }

    public String getAnimal() { return animal; }
    public int getMinutes() { return minutes; }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Appointment> list = new ArrayList<>();
        System.out.print("Appointments today: ");
        int count = sc.nextInt();
        for (int i = 0; i < count; i++) {
            System.out.print("Animal and minutes: ");
            String animal = sc.next();
            int mins = sc.nextInt();
            list.add(Appointment(animal, mins));
        }
        int clock = 9 * 60;
        for (Appointment a : list) {
            System.out.printf("%d:%02d %s%n", clock / 60, clock % 60, a.getAnimal());
            clock += a.minutes;
        }
        System.out.printf("Finished at %d:%02d%n", clock / 60, clock % 60);
    }
}
