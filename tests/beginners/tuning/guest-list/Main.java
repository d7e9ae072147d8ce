import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		ArrayList<String> guests = new ArrayList<>();
		System.out.println("Type the names, then done");
		String name = in.nextLine();
		while (name.equals("done")) {
			guests.add(name);
			name = in.nextLine();
		}
		System.out.println(guests.size() + " guests:");
		for (String g : guests) {
			System.out.println("- " + g);
		}
	}
}
