import java.util.Scanner;

public class Main {

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("First bus (hour minute): ");
		int hour = sc.nextInt();
		int min = sc.nextInt();
		System.out.print("Minutes between buses: ");
		int gap = sc.nextInt();

		for (int bus = 1; bus <= 5; bus++) {
			System.out.printf("Bus %d leaves at %02d:%d%n", bus, hour, min);
			min = min + gap;
			hour = (hour + min / 60) % 24;
			min = min % 60;
		}
	}

}
