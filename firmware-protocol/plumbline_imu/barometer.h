// A BMP280 or BME280 on the sensor's bus. It is optional, and its failures cost only its own readings.
#pragma once

namespace barometer {

// Looks at addresses 0x76 and 0x77, and starts the first that it finds.
void start();

// True with a reading, 25 times a second at most.
bool read(float &pascals);

}  // namespace barometer
