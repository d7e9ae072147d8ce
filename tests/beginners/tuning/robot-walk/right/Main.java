import java.util.Scanner;

class Robot {
  int x = 0;
  int y = 0;
  int moves = 0;

  void move(char dir) {
    switch (dir) {
      case 'N': y++; break;
      case 'S': y--; break;
      case 'E': x++; break;
      case 'W': x--; break;
    }
    moves++;
  }
}

public class Main {
  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    Robot r = new Robot();
    System.out.print("Commands: ");
    String path = sc.nextLine().toUpperCase();
    for (int i = 0; i < path.length(); i++) {
      r.move(path.charAt(i));
    }
    System.out.println("Robot is at (" + r.x + ", " + r.y + ") after " + r.moves + " moves");
    if (r.x == 0 && r.y == 0) System.out.println("Back home");
  }
}
